// What a first build costs, beside that of an earlier commit.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { ROOT, temporaryFolder } from "../tests/support/server.mjs";
import { atMost, ratioAtMost, row, runToEnd } from "./method.mjs";

const run = (...command) => runToEnd("/usr/bin/env", ["CCACHE_DISABLE=1", ...command]);

/** GNU time gives the CPU time of all the processes, and the peak of the largest. */
async function costOf(source) {
  const folder = temporaryFolder();
  const report = join(folder, "cost");
  await run("cmake", "-S", source, "-B", folder, "--preset", "release");
  await run(
    ...["time", "--format=%U %S %M", `--output=${report}`],
    ...["cmake", "--build", folder, "--parallel", "2"],
    ...["--target", "kono-server", "kono", "kono-engine"],
  );
  const [user, system, peakKib] = readFileSync(report, "utf8").split(" ").map(Number);
  return { seconds: user + system, peakMib: peakKib / 1024 };
}

export async function build() {
  const commit = process.env.KONO_BEFORE_COMMIT;
  assert.ok(commit, "Name the commit to compare with in KONO_BEFORE_COMMIT.");
  const earlier = temporaryFolder();
  const unpack = 'git -C "$0" archive "$1" | tar -x -C "$2" && cp -a "$0/node_modules" "$2"';
  await run("sh", "-c", unpack, ROOT, commit, earlier);
  const before = await costOf(earlier);
  const now = await costOf(ROOT);
  return [
    row("CPU seconds to build", now.seconds, [commit, before.seconds], ratioAtMost(0.6)),
    row("MiB to compile the largest file", now.peakMib, [commit, before.peakMib], atMost(550)),
  ];
}
