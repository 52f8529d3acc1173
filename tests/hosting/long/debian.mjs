// Throwaway Debian roots that hold nothing but the base system.
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { BIN, temporaryFolder } from "../../support/server.mjs";
import { succeed } from "../checks.mjs";

export const CACHE = "/var/cache/kono-tests";
const ENTER_ROOT = fileURLToPath(new URL("enter-root", import.meta.url));
// What a root needs to reach the package mirrors the way this machine does.
const NETWORK_SETTINGS = ["/etc/hosts", "/etc/resolv.conf", "/usr/local/share/ca-certificates"];

/** This machine's mirror, in a list. It has none for another release, and the tools have a default. */
export async function mirrorOf(release) {
  const sources = await succeed([
    "apt-get",
    "indextargets",
    "--format",
    "$(REPO_URI)",
    `Release: ${release}`,
  ]);
  return sources.split("\n", 1).filter(Boolean);
}

async function bootstrap(release, pristine) {
  const mirror = await mirrorOf(release);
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

/** Packages the build under test into an empty folder, and gives the file. */
export async function makeDeb(folder) {
  await succeed(["cpack", "--config", join(dirname(BIN), "CPackConfig.cmake"), "-B", folder]);
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".deb")),
  );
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
