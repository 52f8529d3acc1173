// A small disk that only one program sees.
import { spawnSync } from "node:child_process";

import { temporaryFolder } from "./server.mjs";

/** Options for a program to which `folder` is a disk of its own, with so much of it taken by a file `filler`. */
export const onSmallDisk = (folder, takenKiB, sizeMiB = 1) => ({
  launcher: [
    ...["unshare", "--map-root-user", "--mount", "sh", "-ec"],
    `mount -t tmpfs -o size=${sizeMiB}m none "$0"; head -c ${takenKiB}k /dev/zero >"$0/filler"; exec "$@"`,
    folder,
  ],
});

const [unshare, ...unshareArgs] = onSmallDisk(temporaryFolder(), 0).launcher;
export const needsMounts = { skip: spawnSync(unshare, [...unshareArgs, "true"]).status !== 0 };
