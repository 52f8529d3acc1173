// A data folder full of finished games. They are played through the protocol once, and kept.
import { cpSync, existsSync, renameSync } from "node:fs";
import { join } from "node:path";

import { BIN } from "../../tests/support/server.mjs";
import { withKono } from "./contestants.mjs";
import { connectPair, play, startGame, times } from "./player.mjs";

const PAIRS = 100;

export async function storedGames(count) {
  const folder = join(BIN, `../bench/history-${count}`);
  if (existsSync(folder)) return folder;
  console.error(`Playing ${count} games into ${folder}`);
  await withKono(async (server) => {
    await times(PAIRS, async () => {
      const pair = await connectPair(server.port);
      for (let game = 0; game < count / PAIRS; game++) {
        await startGame(pair, { public: game % 2 === 0 });
        await play(pair);
      }
    });
    await server.stop();
    cpSync(server.dataDir, `${folder}.part`, { recursive: true });
    renameSync(`${folder}.part`, folder);
  });
  return folder;
}
