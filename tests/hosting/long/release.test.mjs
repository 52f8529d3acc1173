// The programs of the first release, built from the repository's history, beside today's.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";

import { startConsole } from "../../console/piped.mjs";
import { device, gamesOf } from "../../support/device.mjs";
import { BIN, ROOT, serve } from "../../support/server.mjs";

const RELEASE = "505b5c5";
const source = join(BIN, `../release-${RELEASE}`);
const program = join(source, "build/bin/kono");

before(() => {
  if (existsSync(program)) return;
  mkdirSync(source, { recursive: true });
  const steps = `git -C "$0" archive ${RELEASE} | tar -x && cmake -B build -G Ninja -DKONO_CONSOLE_ONLY=ON && cmake --build build --target kono`;
  execFileSync("sh", ["-c", steps, ROOT], { cwd: source, stdio: ["ignore", "ignore", "inherit"] });
});

for (const terms of [{}, { per_move_ms: 86_400_000 }]) {
  test(`the released console plays a game through a restart: ${JSON.stringify(terms)}`, async (t) => {
    const server = await serve(t);
    let ana = await device(server, "Ana");
    const { room, invite } = await ana.create(terms);
    const ben = startConsole(t, [invite, "--name", "Ben"], { program });
    await ana.until(({ status }) => status === "playing");
    await ana.move("b1c2");
    await ben.prints(/played b1c2/);
    ben.send("a4b3");
    await ana.until(({ last }) => last === "a4b3");

    await server.restart();
    ana = await device(server, "Ana", ana.key);
    await ana.join(room);
    await ana.until(({ players }) => players.white.online);
    await ana.move("a2b1");
    await ben.prints(/played a2b1/);
    await ben.answers("b3a2", /White wins by blockade/);
    assert.deepEqual((await gamesOf(server, ana))[0].result, {
      winner: "white",
      reason: "blockade",
    });
  });
}
