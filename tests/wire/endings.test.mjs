// Every way in which a game ends, except those that take time: see clocks and patience.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { agree, BLOCKADE, enter, play, SHUFFLE, startGame } from "../support/game.mjs";
import { serve, UNLIMITED } from "../support/server.mjs";

function assertOver(state, winner, reason) {
  assert.deepEqual(state.result, { winner, reason });
  assert.deepEqual(
    [state.status, state.legal, state.offer, state.claims],
    ["over", [], null, undefined],
  );
}

for (const variant of ["standard", "classic"]) {
  test(`filling the goal wins a ${variant} game`, async (t) => {
    const game = await startGame(await serve(t), {
      variant,
      position: "bbbbb/b..../wwwbw/w.w.w/..... b",
    });
    assertOver(await play(game, "d3e4"), "black", "goal");
  });
}

test("filling the last vacated point wins by blockade", async (t) => {
  assertOver(await play(await startGame(await serve(t)), BLOCKADE), "white", "blockade");
});

test("stepping back into the last free point of an invaded home loses", async (t) => {
  const game = await startGame(await serve(t));
  assert.ok((await play(game, "a1b2 a4b3 b1c2 e4d3 a2b1 b3a2")).risky.includes("b2a1"));
  assertOver(await play(game, "b2a1"), "white", "blockade");
});

test("a blockade does not end a classic game", async (t) => {
  const state = await play(await startGame(await serve(t), { variant: "classic" }), BLOCKADE);
  assert.deepEqual([state.variant, state.status], ["classic", "playing"]);
});

test("a player may resign out of turn", async (t) => {
  const { white } = await startGame(await serve(t));
  assertOver(await white.act("resign"), "black", "resignation");
});

test("an accepted offer draws the game", async (t) => {
  const game = await startGame(await serve(t));
  await play(game, "a1b2 a5b4");
  assertOver(await agree(game.black, game.white, "draw"), null, "agreement");
});

test("either player may claim a draw when a position comes for the third time", async (t) => {
  const game = await startGame(await serve(t));
  assert.equal((await play(game, SHUFFLE)).claims, undefined);
  await game.white.refused({ type: "claim", result: "draw" }, "not_allowed");
  const state = await play(game, SHUFFLE);
  assert.deepEqual([state.status, state.claims], ["playing", { black: ["draw"], white: ["draw"] }]);
  await game.white.refused({ type: "claim", result: "win" }, "not_allowed");
  assertOver(await game.white.act("claim", { result: "draw" }), null, "repetition");
});

test("the right to claim goes with the repeated position", async (t) => {
  const game = await startGame(await serve(t));
  assert.equal((await play(game, `${SHUFFLE} ${SHUFFLE} e2d3`)).claims, undefined);
  await game.white.refused({ type: "claim", result: "draw" }, "not_allowed");
});

test("the game is drawn at 1,000 plies", async (t) => {
  const game = await startGame(await serve(t, UNLIMITED));
  for (let ply = 0; ply < 1000; ply += 4) await play(game, SHUFFLE);
  assert.equal(game.black.state.ply, 1000);
  assertOver(game.black.state, null, "move_limit");
});

test("a game may be aborted until both sides have moved", async (t) => {
  const server = await serve(t);
  const early = await startGame(server);
  assert.deepEqual((await play(early, "a1b2")).claims, { black: ["abort"], white: ["abort"] });
  assertOver(await early.black.act("claim", { result: "abort" }), null, "aborted");

  const late = await startGame(server);
  assert.equal((await play(late, "a1b2 a5b4")).claims, undefined);
  await late.black.refused({ type: "claim", result: "abort" }, "not_allowed");
});

test("an invite may be withdrawn, after which nobody gets its seat", async (t) => {
  const server = await serve(t);
  const ana = await connect(server);
  const { room } = await ana.create();
  assertOver(await ana.act("claim", { result: "abort" }), null, "aborted");
  assert.equal((await enter(server, room)).joined.side, "spectator");
});

test("an opponent who has only just left cannot be claimed against", async (t) => {
  const game = await startGame(await serve(t));
  await play(game, "a1b2 a5b4");
  await game.white.drop();
  await game.black.until(({ players }) => !players.white.online);
  await game.black.refused({ type: "claim", result: "win" }, "not_allowed");
});

test("a finished game takes no more play", async (t) => {
  const game = await startGame(await serve(t));
  await play(game, BLOCKADE);
  for (const request of [
    { type: "move", move: "a1b2" },
    { type: "resign" },
    { type: "draw" },
    { type: "takeback" },
  ]) {
    await game.black.refused(request, "not_playing");
  }
  assert.deepEqual(await game.white.drain(), []);
});

test("a resignation or a claim that answers an old state is stale", async (t) => {
  const game = await startGame(await serve(t));
  await play(game, "a1b2");
  await game.black.refused({ type: "resign", rev: 1 }, "stale");
  await game.black.refused({ type: "claim", result: "abort", rev: 1 }, "stale");
});
