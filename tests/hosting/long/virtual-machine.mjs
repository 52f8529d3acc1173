// A whole Debian under qemu, with systemd, 1 GB and no network card. Tests reach it by a serial port.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

import { temporaryFolder } from "../../support/server.mjs";
import { BUILD_PATIENCE_MS, start, succeed } from "../checks.mjs";
import { CACHE, mirrorOf } from "./debian.mjs";

const SYSTEM = ["linux-image-cloud-amd64", "systemd-sysv", "dbus", "iproute2", "curl", "openssl"];

/** Runs each line that it reads, which is a script in base64, and then prints the exit code. */
const DRIVER = `#!/bin/sh
exec <>/dev/ttyS1 >&0 2>&0
stty raw -echo
echo '<ended 0>'
while read -r line; do
  echo "$line" | base64 -d >/run/step
  HOME=/root USER=root sh -e /run/step </dev/null >/run/output 2>&1
  code=$?
  cat /run/output
  echo "<ended $code>"
done
`;

/** A root with `installed`, whose apt can install only `offered`. It is made once for each such pair. */
async function pristineRoot(installed, offered) {
  const name = createHash("sha256").update(`${installed} ${offered}`).digest("hex").slice(0, 8);
  const root = join(CACHE, `machine-${name}`);
  if (existsSync(root)) return root;
  const partial = `${root}.partial`;
  rmSync(partial, { recursive: true, force: true });
  mkdirSync(CACHE, { recursive: true });
  const hooks = [
    `chroot "$1" apt-get install --yes --download-only ${offered.join(" ")}`,
    'mkdir "$1/srv/apt" && mv "$1"/var/cache/apt/archives/*.deb "$1/srv/apt"',
    'cd "$1/srv/apt" && dpkg-scanpackages . >Packages',
  ];
  await succeed([
    ...["mmdebstrap", "--variant=apt", `--include=${installed}`],
    ...hooks.map((hook) => `--customize-hook=${hook}`),
    ...["bookworm", partial, ...(await mirrorOf("bookworm"))],
  ]);
  writeFileSync(join(partial, "etc/apt/sources.list"), "deb [trusted=yes] file:/srv/apt ./\n");
  renameSync(partial, root);
  return root;
}

/**
 * Makes the disk. `files` are added by their path, and each of `services` is a command that starts
 * at boot.
 */
export async function makeMachine({ installed, offered, files, services }) {
  const folder = temporaryFolder();
  const [root, disk, screen] = ["root", "disk", "screen"].map((name) => join(folder, name));
  await succeed(["cp", "--archive", await pristineRoot([...SYSTEM, ...installed], offered), root]);
  function write(path, contents) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), contents);
  }
  for (const [path, contents] of Object.entries({ ...files, "/srv/driver": DRIVER }))
    write(path, contents);
  for (const [name, command] of Object.entries({ ...services, driver: "sh /srv/driver" })) {
    const unit = `/etc/systemd/system/${name}.service`;
    write(unit, `[Service]\nExecStart=${command}\n`);
    symlinkSync(unit, join(root, dirname(unit), "multi-user.target.wants", `${name}.service`));
  }
  await succeed(["/usr/sbin/mke2fs", "-q", "-t", "ext4", "-d", root, disk, "2G"]);

  let qemu;
  /** What the machine prints from now to the end of a step. */
  async function nextAnswer() {
    const pattern = new RegExp(`^[^]{${qemu.stdout.length}}([^]*)<ended (\\d+)>\\n`);
    const [, output, code] = await qemu
      .printed(pattern, "stdout", BUILD_PATIENCE_MS / 6)
      .catch((cause) => {
        throw new Error(`The machine is silent. Its screen:\n${readFileSync(screen, "utf8")}`, {
          cause,
        });
      });
    return { code: Number(code), output };
  }
  function run(script) {
    qemu.child.stdin.write(`${Buffer.from(script).toString("base64")}\n`);
    return nextAnswer();
  }

  return {
    run,
    async succeed(script) {
      const { code, output } = await run(script);
      assert.equal(code, 0, `${script}\n${output}`);
      return output;
    },
    async boot() {
      const command = [
        ..."qemu-system-x86_64 -accel tcg -m 1024 -nic none -display none -no-reboot".split(" "),
        ...["-kernel", join(root, "vmlinuz"), "-initrd", join(root, "initrd.img")],
        ...["-append", "root=/dev/vda rw console=ttyS0 quiet mitigations=off"],
        ...["-drive", `file=${disk},format=raw,if=virtio`],
        ...["-serial", `file:${screen}`, "-serial", "stdio"],
      ];
      qemu = start(command, { input: null });
      await nextAnswer();
    },
    /** All that the machine has not yet written to its disk is lost. */
    async cutPower() {
      qemu.child.kill("SIGKILL");
      await qemu.finish();
    },
  };
}
