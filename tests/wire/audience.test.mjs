// Spectators, chat, names and the lobby.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { enter, play, startGame } from "../support/game.mjs";
import { api } from "../support/http.mjs";
import { serve, UNLIMITED } from "../support/server.mjs";

async function say(client, text) {
  client.send({ type: "chat", text });
  return (await client.next("chat")).text;
}

test("a spectator sees the game so far, and then the players' own states", async (t) => {
  const server = await serve(t);
  const game = await startGame(server);
  await play(game, "a1b2 a5b4");
  const watcher = await enter(server, game.room);
  const { side, token, moves } = watcher.joined;
  assert.deepEqual([side, token, moves], ["spectator", undefined, ["a1b2", "a5b4"]]);
  assert.equal((await game.black.until(({ spectators }) => spectators === 1)).rev, 3);

  const state = await play(game, "e1d2");
  assert.deepEqual(await watcher.until(({ ply }) => ply === 3), state);
  await watcher.drop();
  await game.black.until(({ spectators }) => spectators === 0);
});

test("watching leaves a free seat free", async (t) => {
  const server = await serve(t);
  const { room } = await (await connect(server)).create();
  const watcher = await enter(server, room, { watch: true });
  assert.deepEqual([watcher.joined.side, watcher.state.status], ["spectator", "waiting"]);
  assert.equal((await watcher.join(room)).side, "white");
  assert.equal(watcher.state.spectators, 0);
});

test("neither a spectator nor an outsider can act for a player", async (t) => {
  const server = await serve(t);
  const { room } = await startGame(server);
  const outsider = await connect(server);
  for (const client of [outsider, await enter(server, room)]) {
    for (const type of ["draw", "takeback", "rematch", "decline", "resign", "reseat"]) {
      await client.refused({ type }, "not_a_player");
    }
    await client.refused({ type: "claim", result: "abort" }, "not_a_player");
  }
  await outsider.refused({ type: "chat", text: "hello" }, "not_a_player");
});

test("chat reaches the room and no other, and sends no state", async (t) => {
  const server = await serve(t);
  const { room, black, white } = await startGame(server);
  const other = await startGame(server);
  await say(black, "Good luck");
  const { at } = JSON.parse(black.transcript.at(-1));
  assert.deepEqual(await white.drain(), [
    { type: "chat", name: "Ana", side: "black", text: "Good luck", line: 1, at },
  ]);
  await say(await enter(server, room, { name: "Cho" }), "Go on");
  const second = await white.next("chat");
  assert.deepEqual(second, {
    type: "chat",
    name: "Cho",
    side: "spectator",
    text: "Go on",
    line: 2,
    at: second.at,
  });
  assert.deepEqual(await other.black.drain(), []);
});

test("the last hundred lines of chat are kept", async (t) => {
  const server = await serve(t, UNLIMITED);
  const { room, black } = await startGame(server);
  const lines = Array.from({ length: 130 }, (_, i) => `line ${i}`);
  for (const line of lines) await say(black, line);
  const kept = async () => (await enter(server, room)).joined.chat.map(({ text }) => text);
  assert.deepEqual(await kept(), lines.slice(-100));
  await server.restart();
  assert.deepEqual(await kept(), lines.slice(-100));
});

test("names and chat are measured in characters, not bytes", async (t) => {
  const client = await connect(await serve(t));
  await client.refused({ type: "create", name: "a".repeat(33) }, "bad_message");
  await client.create({ name: "🐯".repeat(32) });
  assert.equal(client.state.players.black.name, "🐯".repeat(32));
  assert.equal(await say(client, "🐯".repeat(500)), "🐯".repeat(500));
  for (const text of ["a".repeat(501), "", " \n\u202e "])
    await client.refused({ type: "chat", text }, "bad_message");
});

test("text is normalised and loses its control characters, but nothing else", async (t) => {
  const server = await serve(t, { args: ["--log-level", "debug"] });
  const client = await connect(server);
  await client.create({ name: "A\u202en\u001b\u0000a\u009b\u2066" });
  assert.equal(client.state.players.black.name, "Ana");
  assert.equal(await say(client, "고누".normalize("NFD")), "고누");
  assert.equal(await say(client, "one\ntwo\tthree\u0007\u007f"), "one two three");
  for (const text of [`<b>"it's" \\ {} %s; DROP TABLE rooms</b>`, "👩‍👩‍👧 שלום"])
    assert.equal(await say(client, text), text);
  await server.stop();
  for (const character of "\u202e\u001b\u009b\u0007") assert.ok(!server.log().includes(character));
});

test("a blank or missing name becomes Guest", async (t) => {
  const server = await serve(t);
  const { room } = await (await connect(server)).create({ name: "  " });
  const { players } = (await enter(server, room)).state;
  assert.deepEqual([players.black.name, players.white.name], ["Guest", "Guest"]);
});

test("the lobby lists public rooms only, as the API describes them", async (t) => {
  const server = await serve(t);
  await startGame(server);
  const clock = { initial_ms: 60_000, increment_ms: 1000 };
  const { room } = await (
    await connect(server)
  ).create({ public: true, variant: "classic", clock });
  const { rooms } = await (await connect(server)).request({ type: "list" });
  const players = { black: { name: "Ana", online: true }, white: null };
  assert.deepEqual(rooms, [
    { room, status: "waiting", variant: "classic", players, time_control: clock, turn: null },
  ]);
  assert.deepEqual(await api(server, `/api/rooms/${room}`, "RoomSummary"), rooms[0]);
});

test("a subscriber follows a public game from its invite to its end", async (t) => {
  const server = await serve(t);
  const [subscriber, asker, ana] = await Promise.all([1, 2, 3].map(() => connect(server)));
  assert.deepEqual((await subscriber.request({ type: "list", subscribe: true })).rooms, []);
  await asker.request({ type: "list" });
  const lobbyShows = (status) =>
    subscriber.next("rooms", ({ rooms }) => rooms[0]?.status === status);

  const { room } = await ana.create({ public: true });
  assert.equal((await lobbyShows("waiting")).id, undefined);
  await enter(server, room);
  assert.equal((await lobbyShows("playing")).rooms[0].turn, "black");
  ana.send({ type: "resign" });
  await lobbyShows(undefined);
  assert.deepEqual(await asker.drain(), []);
});

test("a busy lobby holds a hundred rooms and is sent at most once a second", async (t) => {
  const server = await serve(t, UNLIMITED);
  const subscriber = await connect(server);
  const began = performance.now();
  await subscriber.request({ type: "list", subscribe: true });
  for (let i = 0; i < 105; i++) await (await connect(server)).create({ public: true });
  await subscriber.next("rooms", ({ rooms }) => rooms.length === 100);
  const updates = subscriber.transcript.length - 1;
  assert.ok(updates <= Math.ceil((performance.now() - began) / 1000), `${updates} updates`);
});

test("the lobby follows whose turn it is, and lists an invite only while its maker is there", async (t) => {
  const server = await serve(t);
  const subscriber = await connect(server);
  await subscriber.request({ type: "list", subscribe: true });
  const lobbyShows = (expected) =>
    subscriber.next(
      "rooms",
      ({ rooms }) => `${rooms.map(({ status, turn }) => turn ?? status)}` === expected,
    );
  const { black } = await startGame(server, { public: true });
  await lobbyShows("black");
  await black.move("a1b2");
  await lobbyShows("white");

  const maker = await connect(server);
  const { room, token } = await maker.create({ public: true });
  await lobbyShows("waiting,white");
  await maker.close();
  await lobbyShows("white");
  await enter(server, room, { token });
  await lobbyShows("waiting,white");
});
