// Cuts the power under a server. Its disk is a file, and a copy of that holds only what had reached the disk.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { connect } from "../../support/client.mjs";
import { device, link, seat } from "../../support/device.mjs";
import { play, SHUFFLE, startGame } from "../../support/game.mjs";
import { startServer, temporaryFolder, UNLIMITED } from "../../support/server.mjs";

async function withServerOn(image, args, use) {
  const dataDir = temporaryFolder();
  execFileSync("mount", ["-o", "loop", image, dataDir]);
  try {
    const server = await startServer({ dataDir, args: [...UNLIMITED.args, ...args] });
    return await use(server).finally(() => server.kill());
  } finally {
    execFileSync("umount", [dataDir]);
  }
}

/** Gives what is left of 60 moves, a new game and a sign-out, all of which the server had confirmed. */
async function afterPowerCut(args) {
  const [disk, copy] = ["disk", "copy"].map((name) => join(temporaryFolder(), name));
  execFileSync("/sbin/mkfs.ext4", ["-q", disk, "256m"]);
  const { room, newRoom, key } = await withServerOn(disk, args, async (server) => {
    const [ana, phone] = [await device(server, "Ana"), await device(server)];
    await link(ana, phone);
    const game = await seat(ana, await device(server, "Ben"));
    execFileSync("sync", ["--file-system", server.dataDir]);

    await play(game, Array(15).fill(SHUFFLE).join(" "));
    const newGame = await startGame(server);
    await ana.request({ type: "sign_out", device: phone.me.device });
    copyFileSync(disk, copy);
    return { room: game.room, newRoom: newGame.room, key: phone.key };
  });
  return withServerOn(copy, args, async (server) => {
    const client = await connect(server);
    return {
      moves: (await client.join(room, { watch: true })).moves.length,
      hasNewGame: (await client.request({ type: "join", room: newRoom })).type === "joined",
      isSignedOut: (await client.request({ type: "hello", key })).code === "signed_out",
    };
  });
}

test("a power cut loses nothing that was confirmed", async () => {
  assert.deepEqual(await afterPowerCut([]), { moves: 60, hasNewGame: true, isSignedOut: true });
});

test("the cut is real: with --no-full-sync it loses the latest changes", async () => {
  assert.equal((await afterPowerCut(["--no-full-sync"])).isSignedOut, false);
});
