// Draw offers, takebacks and rematches.
import assert from "node:assert/strict";
import { test } from "node:test";

import { agree, BLOCKADE, enter, play, SHUFFLE, START, startGame } from "../support/game.mjs";
import { api } from "../support/http.mjs";
import { serve } from "../support/server.mjs";

/** A game in which both sides have moved and black has offered a draw. */
async function drawOffered(t) {
  const game = await startGame(await serve(t));
  await play(game, "a1b2 a5b4");
  game.black.send({ type: "draw" });
  for (const client of [game.black, game.white]) await client.until(({ offer }) => offer);
  return game;
}

test("an offer is shown to both and leaves rev alone", async (t) => {
  const { white } = await drawOffered(t);
  assert.deepEqual([white.state.offer, white.state.rev], [{ kind: "draw", by: "black" }, 3]);
});

test("a bare request accepts the other side's like offer", async (t) => {
  const { white } = await drawOffered(t);
  assert.equal((await white.act("draw")).result.reason, "agreement");
});

test("repeating your own offer does nothing, and you can neither accept nor decline it", async (t) => {
  const { black, white } = await drawOffered(t);
  black.send({ type: "draw" });
  assert.deepEqual(await black.drain(), []);
  await black.refused({ type: "draw", accept: true }, "stale");
  await black.refused({ type: "decline" }, "stale");
  assert.deepEqual(await white.drain(), []);
});

test("accept:false only offers, even when the other side has offered", async (t) => {
  const { white } = await drawOffered(t);
  white.send({ type: "draw", accept: false });
  const state = await white.next("state");
  assert.deepEqual([state.status, state.offer], ["playing", { kind: "draw", by: "white" }]);
});

test("a declined offer is gone", async (t) => {
  const { black, white } = await drawOffered(t);
  white.send({ type: "decline", rev: 3 });
  assert.equal((await black.until(({ offer }) => offer === null)).rev, 3);
  await white.refused({ type: "draw", accept: true }, "stale");
  await white.refused({ type: "decline" }, "stale");
});

test("an offer lapses with the next move", async (t) => {
  const game = await drawOffered(t);
  assert.equal((await play(game, "e1d2")).offer, null);
  await game.white.refused({ type: "draw", rev: 3 }, "stale");
  await game.white.refused({ type: "draw", accept: true }, "stale");
});

test("a new offer replaces the old one", async (t) => {
  const { black, white } = await drawOffered(t);
  black.send({ type: "takeback" });
  await white.until(({ offer }) => offer.kind === "takeback");
  await white.refused({ type: "draw", accept: true }, "stale");
});

test("a takeback returns to just before the asker's last move", async (t) => {
  const server = await serve(t);
  const game = await startGame(server);
  const before = await play(game, "a1b2 a5b4");
  await play(game, "e1d2");
  const onePly = await agree(game.black, game.white, "takeback");
  assert.deepEqual(onePly, { ...before, rev: 5 });
  await play(game, "e2d3 e5d4");
  const twoPlies = await agree(game.black, game.white, "takeback");
  assert.deepEqual(twoPlies, { ...before, rev: 8 });
  assert.deepEqual((await enter(server, game.room)).joined.moves, ["a1b2", "a5b4"]);
});

test("a takeback undoes the pass that followed the move", async (t) => {
  const position = "ww.../...../.w.w./bwwwb/bbbbb w";
  const game = await startGame(await serve(t), { position });
  await play(game, "a5b4");
  await game.black.refused({ type: "takeback" }, "not_allowed");
  const state = await agree(game.white, game.black, "takeback");
  assert.deepEqual([state.position, state.ply, state.last], [position, 0, null]);
});

test("a takeback needs a move to take back", async (t) => {
  const game = await startGame(await serve(t));
  await play(game, "a1b2");
  await game.white.refused({ type: "takeback" }, "not_allowed");
});

test("a move sent before a takeback and delivered after it is stale", async (t) => {
  const game = await startGame(await serve(t));
  const late = { type: "move", move: "a1b2", rev: game.black.state.rev };
  await play(game, "a1b2");
  assert.equal((await agree(game.black, game.white, "takeback")).position, START);
  await game.black.refused(late, "stale");
});

test("positions that were taken back do not count as repetitions", async (t) => {
  const game = await startGame(await serve(t));
  await play(game, SHUFFLE);
  await agree(game.white, game.black, "takeback");
  assert.equal((await play(game, "b4a5")).claims, undefined);
});

test("a rematch swaps the sides, keeps the tokens and settings, and tells everyone", async (t) => {
  const server = await serve(t);
  const clock = { initial_ms: 600_000, increment_ms: 2000 };
  const position = "wwwww/w...w/...../bb..b/.bbbb w";
  const {
    room,
    black: ana,
    white: ben,
  } = await startGame(server, { variant: "classic", clock, position });
  const watcher = await enter(server, room);
  const { token } = ana.joined;
  await ana.refused({ type: "rematch" }, "not_playing");
  await ben.move("a5b4");
  await ana.until(({ ply }) => ply === 1);
  const first = await ana.act("resign");
  assert.equal(first.score, undefined);

  const second = await agree(ana, ben, "rematch");
  assert.deepEqual([ana.joined.side, ben.joined.side, ana.joined.token], ["white", "black", token]);
  assert.deepEqual([ana.joined.moves, ana.joined.time_control], [[], clock]);
  assert.deepEqual(
    [second.variant, second.position, second.ply, second.rev],
    ["classic", position, 0, first.rev + 1],
  );
  assert.deepEqual(second.clock, { black_ms: 600_000, white_ms: 600_000, running: null });
  assert.equal(second.players.white.name, "Ana");
  assert.notEqual(second.game, first.game);
  assert.equal((await watcher.next("joined")).side, "spectator");
  assert.equal((await watcher.next()).game, second.game);
  assert.equal((await enter(server, room, { token })).joined.side, "white");

  const kept = await api(server, `/api/games/${first.game}`, "GameRecord");
  assert.deepEqual(
    [kept.players.black.name, kept.moves, kept.result],
    ["Ana", ["a5b4"], first.result],
  );
});

test("the score follows the players across sides, and an aborted game is not scored", async (t) => {
  const game = await startGame(await serve(t));
  const { black: ana, white: ben } = game;
  await play(game, BLOCKADE);
  assert.deepEqual((await agree(ana, ben, "rematch")).score, { black: 1, white: 0 });
  await play(game, "a1b2 a5b4");
  assert.deepEqual((await agree(ana, ben, "draw")).score, { black: 1.5, white: 0.5 });
  assert.deepEqual((await agree(ana, ben, "rematch")).score, { black: 0.5, white: 1.5 });
  assert.deepEqual((await ana.act("claim", { result: "abort" })).score, { black: 0.5, white: 1.5 });
});
