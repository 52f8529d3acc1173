// What keeps a game from being a dead draw: sharp starts, and the claim of no progress.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { agree, play, seededRandom, sideToMove, START, startGame } from "../support/game.mjs";
import { api, http } from "../support/http.mjs";
import { runProgram, serve, UNLIMITED } from "../support/server.mjs";

test("a sharp start is played from both sides, and then another is drawn", async (t) => {
  const server = await serve(t);
  const { black, white } = await startGame(server, { sharp: true });
  const starts = [];
  while (starts.length < 4) {
    starts.push(black.joined.start);
    assert.equal(black.state.position, black.joined.start);
    await black.act("resign");
    await agree(black, white, "rematch");
  }
  assert.deepEqual(starts, [starts[0], starts[0], starts[2], starts[2]]);
  assert.notEqual(starts[0], starts[2]);
  const all = (await runProgram("kono-engine", ["starts"])).stdout.split("\n");
  assert.ok(starts.every((start) => all.includes(start)));

  for (const terms of [{ position: START }, { variant: "classic" }]) {
    await (
      await connect(server)
    ).refused({ type: "create", name: "Ana", sharp: true, ...terms }, "bad_message");
  }
});

test("a draw can be claimed after sixty plies without progress, and is recorded so", async (t) => {
  const server = await serve(t, UNLIMITED);
  const game = await startGame(server);
  await play(game, "a1b2 a5b4 c1d2 c5d4 b2c3 a4b3");
  const random = seededRandom(1);
  const behind = { black: 0, white: 0 };
  const gain = (move, side) => (side === "black" ? 1 : -1) * (move[3] - move[1]);
  for (let quiet = 0; quiet < 60; quiet++) {
    const { state } = game.black;
    assert.deepEqual([state.no_progress, state.claims], [undefined, undefined]);
    if (quiet === 59) await game.black.refused({ type: "claim", result: "draw" }, "not_allowed");
    const side = sideToMove(state);
    const moves = state.legal.filter(
      (move) => gain(move, side) <= behind[side] && !state.risky?.includes(move),
    );
    const move = moves[random(moves.length)];
    behind[side] -= gain(move, side);
    await play(game, move);
  }
  assert.deepEqual(
    [game.black.state.no_progress, game.black.state.claims],
    [true, { black: ["draw"], white: ["draw"] }],
  );
  const { result, game: id } = await game.white.act("claim", { result: "draw" });
  assert.deepEqual(result, { winner: null, reason: "no_progress" });
  const body = (await http(server, `/api/games/${id}.kono`)).text;
  assert.deepEqual((await api(server, "/api/records", "GameRecord", { body })).result, result);
});
