// Keeps a server busy with one kind of work until it is killed, while other games are measured.
//
//   node neighbour.mjs spectators|bots|analysis|backup|download|league PORT DATA_DIR
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { seededRandom, SHUFFLE } from "../../tests/support/game.mjs";
import { runProgram } from "../../tests/support/server.mjs";
import { gatherLeague } from "./league.mjs";
import { addSpectators, connectPair, fetchAs, Player, startGame, times } from "./player.mjs";

const SPECTATORS = 1000;
const WATCHED_MOVE_MS = 500;
const BOT_GAMES = 100;
const ANALYSTS = 4;
/** The load generator warms up for 1.5 s, and then measures for a few. */
const INTO_THE_MEASURE_MS = 1800;

const [kind, port, dataDir] = process.argv.slice(2);
const server = { port, url: `http://127.0.0.1:${port}` };
const random = seededRandom(1);
const pick = (choices) => choices[random(choices.length)];
const ready = () => console.log("ready");

async function spectators() {
  const pair = await connectPair(port);
  await addSpectators(port, await startGame(pair), SPECTATORS);
  ready();
  for (let ply = 0; ; ply++) {
    await pair[ply % 2].move(SHUFFLE.split(" ")[ply % 4]);
    await pause(WATCHED_MOVE_MS);
  }
}

async function playBot(bot) {
  const player = await Player.connect(port);
  const isOurTurn = ({ position, legal, result }) =>
    result ?? (position?.endsWith("b") && legal.length > 0);
  for (;;) {
    let state = await player.ask({ type: "create", name: "Ana", side: "black", bot }, isOurTurn);
    while (!state.result)
      state = await player.ask({ type: "move", move: pick(state.legal) }, isOurTurn);
  }
}

function bots() {
  ready();
  return times(BOT_GAMES, (_, i) => playBot(i % 2 === 0 ? "hard" : "perfect"));
}

/** Anywhere in the table, so that the server's cache does not answer. */
function randomPosition() {
  const colours = [[..."bbbwww......."], [..."bbbbwwww...."]];
  const draw = (pieces) => pieces.splice(random(pieces.length), 1)[0];
  const board = Array.from({ length: 25 }, (_, i) => draw(colours[i % 2])).join("");
  return `${board.match(/.{5}/g).join("/")} b`;
}

function analysis() {
  ready();
  return times(ANALYSTS, async () => {
    for (;;) {
      const query = new URLSearchParams({ position: randomPosition() });
      const answer = await (await fetch(`${server.url}/api/analysis?${query}`)).json();
      // Now and then both sides have won on a random board.
      assert.ok(answer.moves ?? answer.code === "bad_position", answer.message);
    }
  });
}

async function backup() {
  ready();
  const file = join(dataDir, "backup.db");
  for (;;) {
    const { code, stderr } = await runProgram("kono-server", [
      "backup",
      file,
      "--data-dir",
      dataDir,
    ]);
    assert.equal(code, 0, stderr);
    rmSync(file);
  }
}

async function download() {
  ready();
  for (;;) await fetchAs(server, "Regular", "games.kono");
}

async function league() {
  const { start } = await gatherLeague(server);
  ready();
  await pause(INTO_THE_MEASURE_MS);
  await start();
  console.log("started");
}

await { spectators, bots, analysis, backup, download, league }[kind]();
