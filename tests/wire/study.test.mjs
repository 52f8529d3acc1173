// Hints, and puzzles from played games.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { startGame } from "../support/game.mjs";
import { api, apiRefuses, http, query } from "../support/http.mjs";
import { serve } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";

const analyse = (server, position) => api(server, query("/api/analysis", { position }), "Analysis");
const hintRoute = ({ state }) => `/api/games/${state.game}/hint`;
const puzzle = (server, parameters) => api(server, query("/api/puzzle", parameters), "Puzzle");

async function challenge(server, fields) {
  const ana = await connect(server);
  await ana.create({ bot: "easy", side: "black", ...fields });
  await ana.until(({ status }) => status === "playing");
  return ana;
}

/** Checks the hint against the analysis, plays it, and waits for the computer's reply. */
async function followHint(server, ana) {
  const hint = await api(server, hintRoute(ana), "Hint");
  const { value, plies, moves } = await analyse(server, ana.state.position);
  assert.deepEqual(
    moves.find(({ move }) => move === hint.move),
    { move: hint.move, value, plies },
  );
  assert.equal(hint.plies ?? null, plies);
  assert.equal(hint.why === "wins", value === "win");
  assert.equal(hint.why === "trap", hint.losing > 0 && hint.replies > hint.losing);
  await ana.move(hint.move);
  await ana.until(({ ply, legal, result }) => result ?? (ply % 2 === 0 && legal.length > 0));
  return hint.move;
}

test("hints are best moves with true reasons, and do not step to and fro", async (t) => {
  const server = await serve(t, { tables: true });
  const ana = await challenge(server);
  const first = await followHint(server, ana);
  assert.notEqual(await followHint(server, ana), first.slice(2) + first.slice(0, 2));
});

test("following the hints wins a won position, and then there are no more", async (t) => {
  const server = await serve(t, { tables: true });
  const ana = await challenge(server, { position: "ww.ww/www.b/.bb../b..../bbb.. b" });
  while (!ana.state.result) await followHint(server, ana);
  assert.equal(ana.state.result.winner, "black");
  assert.match(await apiRefuses(server, hintRoute(ana), 409, "not_allowed"), /over/);
});

test("a hint says when its move is the only one that holds, or only lasts longest", async (t) => {
  const server = await serve(t, { tables: true });
  const hintAt = async (position) =>
    api(server, hintRoute(await challenge(server, { position })), "Hint");
  assert.deepEqual(await hintAt("bb..b/bwbb./...w./w...b/wwww. b"), {
    move: "d4c3",
    why: "only_move",
  });
  const { why, plies } = await hintAt("....w/b.b.b/.w..w/.wwbw/.bbwb b");
  assert.deepEqual([why, plies], ["delays", 6]);
});

test("there is no hint between people, nor on the computer's turn", async (t) => {
  const server = await serve(t, { tables: true });
  const host = await connect(server);
  await host.create();
  await host.until(({ status }) => status === "waiting");
  await apiRefuses(server, hintRoute(host), 409, "not_allowed");
  await apiRefuses(server, hintRoute((await startGame(server)).black), 409, "not_allowed");
  await apiRefuses(server, "/api/games/zzzzzzzzzzzz/hint", 404, "no_such_game");

  // The computer soon moves, so an answer counts only if it still had not afterwards.
  const answer = await poll(async () => {
    const ana = await challenge(server, { side: "white" });
    const response = await http(server, hintRoute(ana));
    const { moves } = await api(server, `/api/games/${ana.state.game}`, "GameRecord");
    return moves.length === 0 && response;
  }, "an answer on the computer's turn");
  assert.equal(answer.status, 409);
});

test("in a puzzle to hold, one move draws and every other loses", async (t) => {
  const server = await serve(t, { tables: true });
  for (const seed of [0, "18446744073709551615"]) {
    const { position, solution, kind } = await puzzle(server, { kind: "hold", seed });
    const [best, second] = (await analyse(server, position)).moves;
    assert.deepEqual(
      [kind, best.move, best.value, second.value],
      ["hold", solution, "draw", "loss"],
    );
  }
  assert.equal((await puzzle(server, { kind: "hold", moves: 12, seed: 1 })).moves, 4);
});

test("a puzzle from play has one quickest win and a theme, and its seed repeats it", async (t) => {
  const server = await serve(t, { tables: true });
  const asked = { kind: "play", moves: 1, seed: 3 };
  const found = await puzzle(server, asked);
  const [best, second] = (await analyse(server, found.position)).moves;
  assert.deepEqual(best, { move: found.solution, value: "win", plies: 1 });
  assert.notEqual(second.plies, 1);
  assert.deepEqual([found.kind, found.theme], ["play", "race"]);
  assert.deepEqual(await puzzle(server, asked), found);
  assert.match(await apiRefuses(server, "/api/puzzle?kind=win", 400, "bad_message"), /kind/);
});

test("with no kind, a seed gives the puzzle that shared links expect", async (t) => {
  assert.deepEqual(await puzzle(await serve(t, { tables: true }), { moves: 4, seed: 5 }), {
    position: "....w/b.b.b/.ww.w/..wbw/.bbwb w",
    variant: "standard",
    moves: 4,
    solution: "c3b2",
  });
});
