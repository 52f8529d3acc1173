// The routes that answer from the rules or from the solved table.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { getPriority } from "node:os";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { BLOCKADE, play, START, startGame } from "../support/game.mjs";
import { api, apiRefuses, query } from "../support/http.mjs";
import { serve } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";

const STUCK = "ww.../...../.w.w./bwwwb/bbbbb b";
const BLOCKADED = "wwwww/....w/...../w.b.b/bbbbb b";
const linuxOnly = { skip: process.platform !== "linux" };

const analyse = (server, parameters) => api(server, query("/api/analysis", parameters), "Analysis");
const describe = (server, parameters) =>
  api(server, query("/api/position", parameters), "PositionReport");

test("the rules are served without a solver", async (t) => {
  const server = await serve(t);
  const start = await describe(server, {});
  assert.deepEqual(
    [start.position, start.variant, start.legal.length, start.result],
    [START, "standard", 8, null],
  );
  assert.deepEqual((await describe(server, { position: STUCK })).legal, ["pass"]);
  assert.deepEqual(
    (await describe(server, { position: "wwwww/....w/.w.../b.b.b/b.bbb b" })).risky,
    ["a2b1"],
  );
  const over = await describe(server, { position: BLOCKADED });
  assert.deepEqual([over.legal, over.result], [[], { winner: "white", reason: "blockade" }]);
  assert.equal((await describe(server, { position: BLOCKADED, variant: "classic" })).result, null);
});

test("a bad position or variant is a 400 that names the fault", async (t) => {
  const server = await serve(t, { tables: true });
  for (const route of ["/api/position", "/api/analysis"]) {
    const messages = new Set();
    for (const position of [
      "hello",
      "wwwww/w...w/...../b...b/bbbb. b",
      "bbbbb/b...b/...../w...w/wwwww b",
    ]) {
      messages.add(await apiRefuses(server, query(route, { position }), 400, "bad_position"));
    }
    assert.equal(messages.size, 3);
    await apiRefuses(server, `${route}?position=%ff%00%`, 400, "bad_position");
    assert.match(
      await apiRefuses(
        server,
        query(route, { position: START, variant: "chess" }),
        400,
        "bad_message",
      ),
      /variant/,
    );
  }
});

test("analysis gives the value of every move, best first", async (t) => {
  const server = await serve(t, { tables: true });
  for (const variant of ["standard", "classic"]) {
    const start = await analyse(server, { position: START, variant });
    assert.deepEqual([start.value, start.plies, start.moves.length], ["draw", null, 8]);
  }
  const won = await analyse(server, { position: "wwwww/....w/.w.../..b.b/bbbbb w" });
  assert.deepEqual(
    [won.value, won.plies, won.moves[0]],
    ["win", 1, { move: "b3a2", value: "win", plies: 1 }],
  );

  const lost = await analyse(server, { position: "..w.w/bbbb./ww.b./wbw../.w.b. w" });
  const plies = lost.moves.map((move) => move.plies);
  assert.deepEqual([lost.value, lost.plies, plies[0]], ["loss", 12, 12]);
  assert.deepEqual(
    plies,
    [...plies].sort((a, b) => b - a),
  );
});

test("analysis knows a stuck side and a finished game", async (t) => {
  const server = await serve(t, { tables: true });
  assert.deepEqual((await analyse(server, { position: STUCK })).moves, [
    { move: "pass", value: "draw", plies: null },
  ]);
  assert.deepEqual(await analyse(server, { position: BLOCKADED }), {
    value: "loss",
    plies: 0,
    moves: [],
  });
});

test("a review waits for the end of the game, and then marks the move that lost it", async (t) => {
  const server = await serve(t, { tables: true });
  const game = await startGame(server);
  const route = `/api/games/${game.black.state.game}/review`;
  await apiRefuses(server, route, 409, "not_allowed");
  await play(game, BLOCKADE);

  const { values, mistakes, choices, decided_at } = await api(server, route, "Review");
  assert.deepEqual([choices.length, choices[2], decided_at], [4, { safe: 7, legal: 8 }, 3]);
  assert.deepEqual(values.slice(3), [
    { value: "win", plies: 1 },
    { value: "loss", plies: 0 },
  ]);
  const { best, ...mistake } = mistakes.at(-1);
  assert.deepEqual(mistake, {
    ply: 3,
    side: "black",
    move: "a2b1",
    before: { value: "draw", plies: null },
    after: { value: "loss", plies: 2 },
  });
  assert.ok(!best.includes("a2b1"));
  await apiRefuses(server, "/api/games/zzzzzzzzzzzz/review", 404, "no_such_game");
});

test("a puzzle has one best first move, and its seed repeats it", async (t) => {
  const server = await serve(t, { tables: true });
  for (const [moves, variant] of [
    [1, "standard"],
    [4, "standard"],
    [2, "classic"],
  ]) {
    const route = query("/api/puzzle", { moves, variant, seed: 5 });
    const puzzle = await api(server, route, "Puzzle");
    assert.deepEqual(await api(server, route, "Puzzle"), puzzle);
    const analysis = await analyse(server, { position: puzzle.position, variant });
    const best = analysis.moves.filter(
      ({ value, plies }) => value === "win" && plies === analysis.plies,
    );
    assert.deepEqual(
      best.map(({ move }) => move),
      [puzzle.solution],
    );
    assert.equal(Math.ceil(analysis.plies / 2), moves);
  }
  for (const moves of ["0", "13", "two"])
    await apiRefuses(server, `/api/puzzle?moves=${moves}`, 400, "bad_message");
});

test("with --no-solver, whatever needs the table is a 503", async (t) => {
  const server = await serve(t);
  const { game } = await play(await startGame(server), BLOCKADE);
  for (const route of [
    query("/api/analysis", { position: START }),
    "/api/puzzle",
    "/api/puzzle?kind=hold",
    `/api/games/${game}/review`,
  ]) {
    await apiRefuses(server, route, 503, "no_solver");
  }
});

/** Asks for a table that the server lacks, and gives the process that it starts to solve it. */
async function startSolving(server) {
  await apiRefuses(server, query("/api/analysis", { position: START }), 503, "solving");
  // Its second thread is the one that watches the server, so by then it is under way.
  const underWay = new RegExp(`^PPid:\\t${server.pid}$[^]*^Threads:\\t[2-9]`, "m");
  const isChild = (pid) => underWay.test(statusOf(pid));
  return Number(await poll(() => readdirSync("/proc").find(isChild), "the solver to start"));
}

function statusOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/status`, "utf8");
  } catch {
    return "";
  }
}

const hasEnded = (pid) => !/^State:\s+[^Z\s]/m.test(statusOf(pid));

for (const end of ["stop", "kill"]) {
  test(
    `games go on while the server solves, and the solver dies with it on ${end}`,
    linuxOnly,
    async (t) => {
      const server = await serve(t, { tables: "unsolved" });
      const solver = await startSolving(server);
      t.after(() => hasEnded(solver) || process.kill(solver, "SIGKILL"));
      assert.ok(getPriority(solver) >= 10);
      // Held still, it cannot finish and so end by itself.
      process.kill(solver, "SIGSTOP");
      await (
        await connect(server)
      ).refused({ type: "create", name: "Ana", bot: "perfect" }, "solving");
      assert.equal((await play(await startGame(server), BLOCKADE)).status, "over");
      await server[end]();
      await poll(() => hasEnded(solver), "the solver to end");
    },
  );
}

test("when the solver dies, the server lives on and says so", linuxOnly, async (t) => {
  const server = await serve(t, { tables: "unsolved" });
  process.kill(await startSolving(server), "SIGKILL");
  const client = await connect(server);
  const ask = () => client.request({ type: "create", name: "Ana", bot: "perfect" });
  await poll(async () => (await ask()).code === "no_solver", "the server to notice");
  await server.logged(/Could not solve the standard variant: it was ended by signal 9/);
  assert.equal((await play(await startGame(server), BLOCKADE)).status, "over");
});
