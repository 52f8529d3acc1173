// Fischer clocks. A slow machine only adds to the time that passes, so each bound here is one
// that holds however slow it is.
import assert from "node:assert/strict";
import { test } from "node:test";

import { agree, enter, play, resume, startGame } from "../support/game.mjs";
import { serve, UNLIMITED } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";

const TEN_MINUTES = 600_000;
const LAG_ALLOWANCE_MS = 1000;

async function runningGame(server, initial_ms = TEN_MINUTES, increment_ms = 0) {
  const game = await startGame(server, { clock: { initial_ms, increment_ms } });
  await play(game, "a1b2 a5b4");
  return game;
}

/** The clock as of now, which a player gets by taking their seat again. */
async function readClock(client) {
  await client.join(client.joined.room, { token: client.joined.token });
  return client.state.clock;
}

const blackHasUsed = ({ white }, ms) =>
  poll(
    async () => (await readClock(white)).black_ms <= TEN_MINUTES - ms,
    "black's clock to run down",
  );

test("clocks stand until each side has moved", async (t) => {
  const clock = { initial_ms: TEN_MINUTES, increment_ms: 0 };
  const game = await startGame(await serve(t), { clock });
  assert.deepEqual(game.white.joined.time_control, clock);
  assert.deepEqual((await play(game, "a1b2")).clock, {
    black_ms: TEN_MINUTES,
    white_ms: TEN_MINUTES,
    running: null,
  });
  const started = (await play(game, "a5b4")).clock;
  assert.deepEqual([started.running, started.white_ms], ["black", TEN_MINUTES]);
});

test("a move earns the increment and starts the other clock", async (t) => {
  const game = await runningGame(await serve(t), TEN_MINUTES, 300_000);
  const before = game.black.state.clock;
  const { clock } = await play(game, "e1d2");
  assert.equal(clock.running, "white");
  assert.ok(
    clock.black_ms > before.black_ms + 200_000 && clock.black_ms <= before.black_ms + 300_000,
  );
});

test("the server ends the game by itself when a flag falls", async (t) => {
  const { white } = await runningGame(await serve(t), 1000);
  const { result, clock } = await white.until(({ status }) => status === "over");
  assert.deepEqual(result, { winner: "white", reason: "timeout" });
  assert.deepEqual(clock, { black_ms: 0, white_ms: 1000, running: null });
});

test("a flag falls with nobody in the room", async (t) => {
  const server = await serve(t);
  const { room, black, white } = await runningGame(server, 1000);
  await Promise.all([black.drop(), white.drop()]);
  const watcher = await enter(server, room);
  assert.equal((await watcher.until(({ status }) => status === "over")).result.reason, "timeout");
});

test("lag is forgiven, but only up to a second", async (t) => {
  const game = await runningGame(await serve(t, UNLIMITED));
  const began = performance.now();
  await blackHasUsed(game, 1500);
  await game.black.drain();
  const { clock } = await game.black.move("e1d2", { think_ms: 0 });
  const charged = TEN_MINUTES - clock.black_ms;
  assert.ok(charged >= 1500 - LAG_ALLOWANCE_MS, `charged only ${charged} ms`);
  assert.ok(charged < performance.now() - began, `charged all of ${charged} ms`);
});

test("clocks stop with the game", async (t) => {
  const { black } = await runningGame(await serve(t));
  const { clock } = await black.act("resign");
  assert.equal(clock.running, null);
  assert.deepEqual(await readClock(black), clock);
});

test("a takeback gives the turn's clock back to the asker", async (t) => {
  const game = await runningGame(await serve(t));
  await play(game, "e1d2");
  assert.equal((await agree(game.black, game.white, "takeback")).clock.running, "black");
});

test("after a crash, clocks hold their committed values until a player returns", async (t) => {
  const server = await serve(t, UNLIMITED);
  const game = await runningGame(server);
  await blackHasUsed(game, 200);
  await game.black.drain();
  const { clock } = await play(game, "e1d2");
  await server.kill();
  await server.restart();

  const held = (await enter(server, game.room, { watch: true })).state.clock;
  assert.deepEqual([held.running, held.black_ms], [null, clock.black_ms]);
  assert.ok(held.white_ms >= clock.white_ms);
  assert.equal((await resume(server, game)).black.state.clock.running, "white");
});
