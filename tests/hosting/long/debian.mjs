// Throwaway Debian roots that hold nothing but the base system.
import { cpSync, existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { temporaryFolder } from "../../support/server.mjs";
import { succeed } from "../checks.mjs";

const CACHE = "/var/cache/kono-tests";
const ENTER_ROOT = fileURLToPath(new URL("enter-root", import.meta.url));
// What a root needs to reach the package mirrors the way this machine does.
const NETWORK_SETTINGS = ["/etc/hosts", "/etc/resolv.conf", "/usr/local/share/ca-certificates"];

async function bootstrap(release, pristine) {
  const sources = await succeed([
    "apt-get",
    "indextargets",
    "--format",
    "$(REPO_URI)",
    `Release: ${release}`,
  ]);
  // With none, as on another release, debootstrap has a default.
  const mirror = sources.split("\n", 1).filter(Boolean);
  const partial = `${pristine}.partial`;
  rmSync(partial, { recursive: true, force: true });
  mkdirSync(CACHE, { recursive: true });
  await succeed(["debootstrap", "--variant=minbase", release, partial, ...mirror]);
  await succeed(["chroot", partial, "apt-get", "clean"]);
  renameSync(partial, pristine);
}

/** The folder of a new root, which is removed when the test file ends. */
export async function cleanRoot(release = "bookworm") {
  const pristine = join(CACHE, release);
  if (!existsSync(pristine)) await bootstrap(release, pristine);
  const root = join(temporaryFolder(), "root");
  await succeed(["cp", "--archive", pristine, root]);
  for (const path of NETWORK_SETTINGS.filter(existsSync)) {
    cpSync(path, join(root, path), { recursive: true, dereference: true });
  }
  return root;
}

/** The command that runs a line of shell inside `root`. */
export const inside = (root, line) => [ENTER_ROOT, root, "sh", "-c", line];

/** The nearest kono-server below a process, however many launchers stand between. */
async function serverBelow(ancestor) {
  const table = await succeed(["ps", "-A", "-o", "pid=,ppid=,comm="]);
  const processes = table.split("\n").map((line) => line.trim().split(/ +/));
  const family = [`${ancestor}`];
  for (const parent of family) {
    for (const [pid, , name] of processes.filter(([, ppid]) => ppid === parent)) {
      if (name === "kono-server") return Number(pid);
      family.push(pid);
    }
  }
  throw new Error("No kono-server is running there");
}

/** Sends SIGTERM to the server in a root, as a container engine does, and gives its exit code. */
export async function terminate(run) {
  process.kill(await serverBelow(run.child.pid), "SIGTERM");
  return (await run.finish()).code;
}
