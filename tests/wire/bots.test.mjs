// Playing against the server.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { enter, safeMove, seededRandom } from "../support/game.mjs";
import { api } from "../support/http.mjs";
import { serve } from "../support/server.mjs";

// White must pass, and loses in twelve plies.
const WHITE_IS_LOST = "..w.w/bbbb./ww.b./wbw../.w.b. w";

async function challenge(server, fields) {
  const ana = await connect(server);
  await ana.create(fields);
  await ana.until(({ status }) => status === "playing");
  return ana;
}

function ownTurnOrEnd(ana) {
  const own = ({ position, legal }) => position.at(-1) === ana.joined.side[0] && legal.length > 0;
  return ana.until((state) => own(state) || state.result);
}

async function exchange(ana, move) {
  await ana.move(move);
  return ownTurnOrEnd(ana);
}

for (const bot of ["easy", "medium", "hard", "perfect"]) {
  test(`the ${bot} bot takes the other seat, opens as black and answers`, async (t) => {
    const server = await serve(t, { tables: bot === "perfect" });
    const ana = await challenge(server, { bot, side: "white" });
    const state = await ana.until(({ ply }) => ply === 1);
    assert.deepEqual([state.players.black.bot, state.players.black.online], [bot, true]);
    assert.equal((await exchange(ana, safeMove(state, seededRandom(1)))).ply, 3);
    assert.equal(
      (await api(server, `/api/games/${state.game}`, "GameRecord")).players.black.bot,
      bot,
    );
    assert.equal((await enter(server, state.room)).joined.side, "spectator");
  });
}

test("the perfect bot refuses a draw in a won position, and wins in time", async (t) => {
  const ana = await challenge(await serve(t, { tables: true }), {
    bot: "perfect",
    side: "white",
    position: WHITE_IS_LOST,
  });
  ana.send({ type: "draw", accept: false });
  await ana.next("state", ({ offer }) => offer !== null);
  assert.equal((await ana.next("state", ({ offer }) => offer === null)).status, "playing");
  await ownTurnOrEnd(ana);
  const random = seededRandom(2);
  while (!ana.state.result) await exchange(ana, safeMove(ana.state, random));
  assert.equal(ana.state.result.winner, "black");
  assert.ok(ana.state.ply <= 12);
});

test("a bot that is lost accepts a draw", async (t) => {
  const ana = await challenge(await serve(t, { tables: true }), {
    bot: "perfect",
    position: WHITE_IS_LOST,
  });
  await ana.until(({ ply }) => ply === 1);
  assert.equal((await ana.act("draw", { accept: false })).result.reason, "agreement");
});

test("a bot grants a takeback and a rematch, and moves first in its new colour", async (t) => {
  const ana = await challenge(await serve(t), { bot: "easy" });
  await exchange(ana, "a1b2");
  assert.equal((await ana.act("takeback", { accept: false })).ply, 0);
  await ana.act("resign");
  await ana.act("rematch", { accept: false });
  const state = await ana.until(({ ply }) => ply === 1);
  assert.deepEqual([ana.joined.side, state.players.black.bot], ["white", "easy"]);
});

test("a bot's move does not land in a game that ended while it thought", async (t) => {
  const server = await serve(t);
  const ana = await challenge(server, { bot: "easy" });
  ana.send({ type: "move", move: "a1b2" });
  ana.send({ type: "resign" });
  await ana.until(({ status }) => status === "over");
  // Two replies in another room take longer than the one that was cut short.
  const ben = await challenge(server, { bot: "easy", side: "white" });
  await exchange(ben, safeMove(await ben.until(({ ply }) => ply === 1), seededRandom(1)));
  assert.deepEqual(await ana.drain(), []);
});

for (const [bot, args] of [
  ["medium", []],
  ["perfect", []],
  ["perfect", ["--no-solver"]],
]) {
  test(`the ${bot} bot makes the move that it owed after a crash ${args}`.trim(), async (t) => {
    const server = await serve(t, { tables: true });
    const ana = await challenge(server, { bot });
    await ana.move("a1b2");
    await server.kill();
    await server.restart({ args });
    const back = await enter(server, ana.joined.room, { token: ana.joined.token });
    assert.equal((await back.until(({ ply }) => ply === 2)).players.white.bot, bot);
  });
}

test("without a solver there is no perfect bot", async (t) => {
  const client = await connect(await serve(t));
  await client.refused({ type: "create", name: "Ana", bot: "perfect" }, "no_solver");
});

test("a perfect bot that has lost its solver says so, and goes by its true name until it is back", async (t) => {
  const server = await serve(t, { tables: true });
  const { joined } = await challenge(server, { bot: "perfect" });
  await server.restart({ args: ["--no-solver"] });
  const ana = await enter(server, joined.room, { token: joined.token });
  await ana.move("a1b2");
  const { side, text } = await ana.next("chat");
  assert.deepEqual([side, /play on as hard/.test(text)], ["white", true]);
  const { players } = await ownTurnOrEnd(ana);
  assert.equal(players.white.name, "Computer (hard)");

  await server.restart({ args: [] });
  const back = await enter(server, joined.room, { token: joined.token });
  const state = await exchange(back, safeMove(back.state, seededRandom(1)));
  assert.equal(state.players.white.name, "Computer (perfect)");
});
