// Making a room, joining it and moving.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { enter, play, START, startGame } from "../support/game.mjs";
import { api } from "../support/http.mjs";
import { serve } from "../support/server.mjs";

const BLACK_IS_STUCK = "ww.../...../.w.w./bwwwb/bbbbb";

test("create answers with a seat and an invite, then a waiting state", async (t) => {
  const server = await serve(t);
  const ana = await connect(server);
  ana.send({ type: "create", id: 7, name: "Ana", side: "white" });
  const { room, token, ...joined } = await ana.next();
  assert.ok(token.length >= 22);
  assert.deepEqual(joined, {
    type: "joined",
    id: 7,
    protocol: 1,
    invite: `${server.url}/r/${room}`,
    reach: "this_machine",
    side: "white",
    start: START,
    time_control: null,
    moves: [],
    chat: [],
  });
  const { game, ...state } = await ana.next();
  assert.ok(!game.includes(room.toLowerCase()));
  assert.deepEqual(state, {
    type: "state",
    room,
    rev: 0,
    status: "waiting",
    variant: "standard",
    position: START,
    ply: 0,
    last: null,
    legal: [],
    players: { black: null, white: { name: "Ana", online: true } },
    spectators: 0,
    clock: null,
    offer: null,
    claims: { white: ["abort"] },
    result: null,
  });
});

test("the second player starts the game", async (t) => {
  const { black, white } = await startGame(await serve(t));
  assert.equal(white.joined.side, "white");
  assert.notEqual(white.joined.token, black.joined.token);
  assert.equal(black.state.rev, 1);
  assert.deepEqual([...black.state.legal].sort(), [
    "a1b2",
    "a2b3",
    "b1c2",
    "c1b2",
    "c1d2",
    "d1c2",
    "e1d2",
    "e2d3",
  ]);
  assert.deepEqual(black.state.players, {
    black: { name: "Ana", online: true },
    white: { name: "Ben", online: true },
  });
});

test("a move reaches both players once, as the same compact bytes", async (t) => {
  const game = await startGame(await serve(t));
  const state = await play(game, "a1b2");
  assert.equal(state.position, "wwwww/w...w/...../bb..b/.bbbb w");
  assert.deepEqual([state.rev, state.ply, state.last], [2, 1, "a1b2"]);
  assert.equal(game.black.transcript.at(-1), JSON.stringify(state));
  assert.equal(game.white.transcript.at(-1), JSON.stringify(state));
  assert.deepEqual(await game.black.drain(), []);
  assert.deepEqual(await game.white.drain(), []);
});

test("a move needs no rev, and unknown fields are ignored", async (t) => {
  const { black } = await startGame(await serve(t));
  black.sendUnchecked({ type: "move", move: "a1b2", mood: { sure: true } });
  assert.equal((await black.next("state")).last, "a1b2");
});

test("the default side is random, and no code, game or token repeats", async (t) => {
  const client = await connect(await serve(t, { args: ["--rate-limit", "0"] }));
  const sides = new Set();
  const secrets = new Set();
  for (let i = 0; i < 40; i++) {
    const { side, room, token } = await client.create({ side: undefined });
    sides.add(side);
    secrets.add(room).add(token).add(client.state.game);
  }
  assert.deepEqual([sides.size, secrets.size], [2, 120]);
});

test("room codes are read in any letter case", async (t) => {
  const server = await serve(t);
  const { room } = await (await connect(server)).create();
  assert.equal((await api(server, `/api/rooms/${room.toLowerCase()}`, "RoomSummary")).room, room);
  const ben = await enter(server, room.toLowerCase(), {}, { path: `/ws?room=${room}` });
  assert.equal(ben.joined.room, room);
});

test("a room that does not exist is refused, whatever its code looks like", async (t) => {
  const client = await connect(await serve(t));
  for (const room of ["ZZZZZZ", "", "' OR 1=1 --", "오방", "A".repeat(2000)]) {
    await client.refused({ type: "join", room }, "no_such_room");
  }
});

test("a move is checked for seat, status, rev, turn and legality, in that order", async (t) => {
  const server = await serve(t);
  const wrongInEveryWay = { type: "move", move: "a1a1", rev: 99 };
  const black = await connect(server);
  await black.refused({ ...wrongInEveryWay, move: "z9" }, "bad_message");
  await black.refused(wrongInEveryWay, "not_a_player");
  const { room } = await black.create();
  await (await enter(server, room, { watch: true })).refused(wrongInEveryWay, "not_a_player");
  await black.refused(wrongInEveryWay, "not_playing");
  const white = await enter(server, room);
  await white.refused(wrongInEveryWay, "stale");
  await white.refused({ ...wrongInEveryWay, rev: 1 }, "not_your_turn");
  await black.refused({ ...wrongInEveryWay, rev: 1 }, "illegal_move");
});

test("an illegal move is explained to its sender alone, and changes nothing", async (t) => {
  const game = await startGame(await serve(t));
  const explain = async (move) =>
    (await game.black.refused({ type: "move", move }, "illegal_move")).message;
  assert.match(await explain("c1c2"), /diagonal/);
  assert.match(await explain("b1a2"), /a2/);
  for (const move of ["a1a1", "a1c3", "c3d4", "a5b4", "pass"]) await explain(move);
  assert.deepEqual(await game.white.drain(), []);
  assert.equal((await play(game, "a1b2")).rev, 2);
});

test("a move sent twice is played once", async (t) => {
  const { black } = await startGame(await serve(t));
  const move = { type: "move", move: "a1b2", rev: 1 };
  black.send(move);
  black.send(move);
  const answers = await black.drain();
  assert.deepEqual(
    answers.map(({ type, code }) => code ?? type),
    ["state", "stale"],
  );
});

test("a stuck side gets a state with no moves, and then the server passes for it", async (t) => {
  const { white, black } = await startGame(await serve(t), { position: `${BLACK_IS_STUCK} w` });
  white.send({ type: "move", move: "a5b4" });
  const stuck = await black.next("state");
  assert.deepEqual([stuck.rev, stuck.ply, stuck.status, stuck.legal], [2, 1, "playing", []]);
  const passed = await black.next("state");
  assert.deepEqual([passed.rev, passed.ply, passed.last], [3, 2, "pass"]);
  assert.equal(passed.position, stuck.position.replace(/b$/, "w"));
});

test("a game that starts stuck starts with a pass, which a newcomer finds among the moves", async (t) => {
  const server = await serve(t);
  const { room, black } = await startGame(server, { position: `${BLACK_IS_STUCK} b` });
  await black.until(({ last }) => last === "pass");
  const { joined } = await enter(server, room);
  assert.deepEqual([joined.start, joined.moves], [`${BLACK_IS_STUCK} b`, ["pass"]]);
});

test("a start position that is malformed, impossible or already won is refused", async (t) => {
  const client = await connect(await serve(t));
  for (const position of [
    "",
    "wwwww/w...w/...../b...b/bbbbb",
    "wwwww/w...w/...../b...b/bbbb. b",
    "wwwww/w...w/..b../b..../bbbbb b",
    "bbbbb/b...b/www.w/w.w.w/..... w",
    "bbbbb/b...b/...../w...w/wwwww b",
  ]) {
    await client.refused({ type: "create", name: "Ana", position }, "bad_position");
  }
});

test("risky names the moves that allow a win in one, and is otherwise absent", async (t) => {
  const game = await startGame(await serve(t));
  assert.equal(game.black.state.risky, undefined);
  assert.deepEqual((await play(game, "b1c2 a4b3")).risky, ["a2b1"]);
});

test("leaving keeps the seat and the game, and stops the messages", async (t) => {
  const server = await serve(t);
  const { room, black, white } = await startGame(server);
  assert.equal((await white.request({ type: "leave" })).type, "left");
  const state = await black.until(({ players }) => !players.white.online);
  assert.deepEqual([state.status, state.rev], ["playing", 1]);
  await white.drain();
  await black.move("a1b2");
  assert.deepEqual(await white.drain(), []);
  await white.refused({ type: "resign" }, "not_a_player");
  assert.equal((await enter(server, room)).joined.side, "spectator");
  assert.equal((await white.request({ type: "leave" })).type, "left");
});

test("entering a room leaves the last one, but a refused request does not", async (t) => {
  const { black, white } = await startGame(await serve(t));
  await white.refused({ type: "join", room: "ZZZZZZ" }, "no_such_room");
  await white.refused({ type: "create", name: "Ben", position: "" }, "bad_position");
  assert.deepEqual(await black.drain(), []);
  await white.create();
  await black.until(({ players }) => !players.white.online);
  await black.move("a1b2");
  assert.deepEqual(await white.drain(), []);
});

test("answers keep the order of the requests", async (t) => {
  const client = await connect(await serve(t));
  client.send({ type: "ping", id: 1 });
  client.send({ type: "create", name: "Ana", id: "two" });
  client.send({ type: "resign", id: 3 });
  client.send({ type: "list", id: 4 });
  client.send({ type: "leave", id: 5 });
  client.send({ type: "ping" });
  assert.deepEqual(
    (await client.drain()).map(({ type, id }) => [type, id]),
    [
      ["pong", 1],
      ["joined", "two"],
      ["state", undefined],
      ["error", 3],
      ["rooms", 4],
      ["left", 5],
      ["pong", undefined],
    ],
  );
});
