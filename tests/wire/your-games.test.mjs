// A player's list of games and its updates, and slow games.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { again, asPlayer, device, gamesOf, link, seat } from "../support/device.mjs";
import { agree, BLOCKADE, play } from "../support/game.mjs";
import { api, apiRefuses, http } from "../support/http.mjs";
import { serve, UNLIMITED } from "../support/server.mjs";

const DAY = 86_400_000;

async function friends(t, fields, options) {
  const server = await serve(t, options);
  const [ana, ben] = [await device(server, "Ana"), await device(server, "Ben")];
  return { server, ana, ben, game: await seat(ana, ben, fields) };
}

const update = async (client, matches = () => true) =>
  (await client.next("game_update", ({ game }) => matches(game))).game;

test("each change reaches the player's connections outside the room, as the list shows it", async (t) => {
  const { server, ana, ben, game } = await friends(t);
  const home = await again(server, ana);
  await play(game, "b1c2");
  assert.equal((await update(home)).my_turn, false);
  await play(game, "a4b3");
  const turn = await update(home);
  assert.deepEqual([turn.my_turn, turn.opponent], [true, { name: "Ben", player: ben.me.player }]);
  assert.deepEqual(await gamesOf(server, ana, "waiting=1"), [turn]);
  assert.deepEqual(await gamesOf(server, ben, "waiting=1"), []);

  await play(game, "a2b1 b3a2");
  const over = await update(home, ({ result }) => result);
  assert.deepEqual(await gamesOf(server, ana, "open=1"), []);
  ben.send({ type: "rematch" });
  assert.deepEqual(await gamesOf(server, ana, "waiting=1"), [
    await update(home, ({ offer }) => offer === "rematch"),
  ]);
  await ana.act("rematch");
  assert.deepEqual(await update(home), over);
  const second = await update(home);
  assert.deepEqual([second.side, second.my_turn, second.room], ["white", false, game.room]);
  assert.deepEqual(
    (await gamesOf(server, ana)).map(({ id }) => id),
    [second.id, over.id],
  );
  assert.ok(!ana.transcript.some((text) => text.includes("game_update")));
});

test("whose turn it is holds after a crash, with the moves still in the journal", async (t) => {
  const { server, ana, ben, game } = await friends(t);
  ana.send({ type: "draw" });
  await play(game, "a1b2 a5b4 e1d2");
  await server.kill();
  await server.restart();
  const [entry] = await gamesOf(server, ben, "waiting=1");
  assert.deepEqual([entry.my_turn, entry.offer], [true, undefined]);
  assert.deepEqual(await gamesOf(server, ana, "waiting=1"), []);
});

test("an invite is listed until it is cancelled", async (t) => {
  const server = await serve(t);
  const ana = await device(server, "Ana");
  await ana.create();
  const [invite] = await gamesOf(server, ana);
  assert.deepEqual([invite.status, invite.opponent, invite.my_turn], ["waiting", null, false]);
  await ana.act("claim", { result: "abort" });
  assert.deepEqual(await gamesOf(server, ana), []);
});

test("games are listed by when they started, not by when their invites were made", async (t) => {
  const server = await serve(t);
  const ana = await device(server, "Ana");
  const rooms = [(await ana.create()).room, (await ana.create()).room];
  for (const room of [rooms[1], rooms[0]]) await (await connect(server)).join(room);
  assert.deepEqual(
    (await gamesOf(server, ana)).map(({ room }) => room),
    rooms,
  );
});

test("pages hold every game once, latest first, and scores count all but the aborted", async (t) => {
  const { server, ana, ben } = await friends(t, {}, UNLIMITED);
  const ids = [];
  for (let round = 0; round < 200; round++) {
    ids.unshift(ana.state.game);
    if (round === 0) await ana.act("claim", { result: "abort" });
    else if (round % 4 === 0) await agree(ana, ben, "draw");
    else await ana.act("resign");
    if (round < 199) await agree(ana, ben, "rematch");
  }
  const pages = [await api(server, "/api/me/games", "GamePage", asPlayer(ana))];
  pages.push(await api(server, `/api/me/games?before=${pages[0].next}`, "GamePage", asPlayer(ana)));
  assert.deepEqual(
    pages.map(({ games }) => games.map(({ id }) => id)),
    [ids.slice(0, 100), ids.slice(100)],
  );
  assert.equal(pages[1].next, null);
  await apiRefuses(server, "/api/me/games?before=x", 400, "bad_message", asPlayer(ana));

  const [{ wins, draws, losses }] = (await api(server, "/api/me/scores", "Scores", asPlayer(ben)))
    .scores;
  assert.deepEqual([wins, draws, losses], [150, 49, 0]);
});

test("a slow game gives each move its whole time, and no link to the other seat", async (t) => {
  const { server, ana, ben, game } = await friends(t, { per_move_ms: 3 * DAY });
  assert.deepEqual(
    [ana.joined.per_move_ms, ana.state.move_left_ms, ana.state.clock],
    [3 * DAY, 3 * DAY, null],
  );
  assert.equal((await play(game, "a1b2 a5b4")).move_left_ms, 3 * DAY);
  await ben.close();
  await ana.until(({ players }) => !players.white.online);
  await ana.refused({ type: "reseat" }, "not_allowed");
  assert.ok((await gamesOf(server, ana))[0].move_left_ms > 2 * DAY);
  assert.equal((await play({ black: ana, white: ana }, "b2a1")).claims, undefined);

  const clock = { initial_ms: 60_000, increment_ms: 0 };
  for (const terms of [
    { per_move_ms: 999 },
    { per_move_ms: 14 * DAY + 1 },
    { per_move_ms: DAY, clock },
  ]) {
    await (await connect(server)).refused({ type: "create", name: "Ana", ...terms }, "bad_message");
  }
});

test("a missed deadline loses with both away and across a crash, or aborts before both have moved", async (t) => {
  const { server, ana, ben, game } = await friends(t, { per_move_ms: 3000 });
  await play(game, BLOCKADE.slice(0, 9));
  const unplayed = await seat(ana, ben, { per_move_ms: 3000 });
  await server.kill();
  await server.restart();
  const home = await again(server, ana);
  let games;
  while ((games = await gamesOf(server, ana)).some(({ result }) => !result)) await update(home);
  assert.deepEqual(Object.fromEntries(games.map(({ room, result }) => [room, result])), {
    [game.room]: { winner: "white", reason: "timeout" },
    [unplayed.room]: { winner: null, reason: "aborted" },
  });
});

test("results come by when they ended, and nobody waits in a game against the computer", async (t) => {
  const server = await serve(t);
  const [ana, ben] = [await device(server, "Ana"), await device(server, "Ben")];
  const slow = await seat(ana, ben, { per_move_ms: DAY });
  const quick = await seat(ana, ben);
  await ben.act("resign");
  await ben.join(slow.room);
  await ben.act("resign");
  await ana.create({ bot: "easy" });

  const ended = await gamesOf(server, ana, "ended=1");
  assert.deepEqual(ended.map(({ room }) => room), [slow.room, quick.room]);
  assert.ok(ended[0].ended_at >= ended[1].ended_at);
  assert.deepEqual(await gamesOf(server, ana, "waiting=1"), []);
});

for (const side of ["black", "white"]) {
  test(`two at one device, who began with ${side}, can go on at a linked one and score nothing`, async (t) => {
    const server = await serve(t);
    const laptop = await device(server, "Ana");
    const { room } = await laptop.create({ side });
    const second = await (await again(server, laptop)).join(room, { both: true });
    assert.notEqual(second.side, side);
    const phone = await device(server);
    await link(laptop, phone);

    const game = {};
    for (const both of [false, true]) {
      const client = await again(server, phone);
      game[(await client.join(room, { both })).side] = client;
    }
    assert.deepEqual(await gamesOf(server, phone, "waiting=1"), []);
    await play(game, BLOCKADE);
    assert.deepEqual((await gamesOf(server, phone)).map(({ both }) => both), [true]);
    assert.deepEqual((await api(server, "/api/me/scores", "Scores", asPlayer(phone))).scores, []);
  });
}

test("a public slow invite stays in the lobby after its maker has gone", async (t) => {
  const server = await serve(t);
  const ana = await device(server, "Ana");
  const { room } = await ana.create({ public: true, per_move_ms: DAY });
  await server.restart();
  const { rooms } = await (await connect(server)).request({ type: "list" });
  assert.deepEqual(rooms.map((each) => each.room), [room]);
});

test("one download holds all of a player's games, and each can be read back", async (t) => {
  const server = await serve(t, UNLIMITED);
  const [ana, ben] = [await device(server, 'Ana "A"'), await device(server, "벤")];
  const game = await seat(ana, ben, { clock: { initial_ms: 300_000, increment_ms: 3000 } });
  for (let count = 0; count < 120; count++) {
    await play(game, BLOCKADE);
    await agree(ana, ben, "rematch");
    await ben.until(({ status }) => status === "playing");
  }
  await play(game, "a1b2");

  const { text: body, headers } = await http(server, "/api/me/games.kono", asPlayer(ana));
  assert.equal(headers["transfer-encoding"], "chunked");
  assert.equal(new Set(body.match(/^\[Site ".*\/g\/\w+"\]$/gm)).size, 121);
  assert.equal(body.match(/^\[TimeControl "300\+3"\]$/gm).length, 121);
  assert.match(await apiRefuses(server, "/api/records", 400, "bad_record", { body }), /121/);
  const plies = async (number) => (await api(server, `/api/records?game=${number}`, "GameRecord", { body })).moves.length;
  assert.deepEqual([await plies(1), await plies(121)].sort(), [1, 4]);
  await apiRefuses(server, "/api/me/games.kono", 401, "not_a_player");
});
