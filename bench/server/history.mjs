// Data folders full of games. They are played through the protocol once, and kept.
import { cpSync, existsSync, renameSync } from "node:fs";
import { join } from "node:path";

import { BIN } from "../../tests/support/server.mjs";
import { withKono } from "./contestants.mjs";
import { connectPair, play, startGame, times } from "./player.mjs";

const PAIRS = 100;

/** The first ten pairs are the same two players, who so have a tenth of all the games. */
export const keyOfPair = (pair, side) => `the key of pair ${pair < 10 ? 0 : pair}, ${side}`;

async function folderOf(name, count, playOne) {
  const folder = join(BIN, `../bench/${name}-${count}`);
  if (existsSync(folder)) return folder;
  console.error(`Playing ${count} games into ${folder}`);
  await withKono(async (server) => {
    await times(PAIRS, async (_, number) => {
      const pair = await connectPair(server.port);
      await pair[0].hello(keyOfPair(number, "black"));
      await pair[1].hello(keyOfPair(number, "white"));
      for (let game = 0; game < count / PAIRS; game++) await playOne(pair, game);
    });
    await server.stop();
    cpSync(server.dataDir, `${folder}.part`, { recursive: true });
    renameSync(`${folder}.part`, folder);
  });
  return folder;
}

export const storedGames = (count) =>
  folderOf("finished", count, async (pair, game) => {
    await startGame(pair, { public: game % 2 === 0 });
    await play(pair);
  });

export const slowGames = (count) =>
  folderOf("slow", count, async (pair) => {
    await startGame(pair, { per_move_ms: 7 * 86_400_000 });
    await play(pair, "a1b2 a5b4");
  });
