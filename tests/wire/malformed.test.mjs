// Messages that are not what the protocol asks for.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { play, seededRandom, startGame } from "../support/game.mjs";
import { serve, UNLIMITED } from "../support/server.mjs";

const MESSAGE_LIMIT = 8 * 1024;

const NOT_A_REQUEST = [
  "",
  "hello",
  "null",
  "7",
  "[]",
  "{}",
  '{"type":"ping"',
  '{"type":"ping"}{"type":"ping"}',
  '{"type":"ping"}\0junk',
  '{"type":7}',
  '{"type":"PING"}',
  '{"type":"state"}',
  '{"type":"chat","text":"\\ud800"}',
  '{"type":"move","move":"a1b2","rev":1e999}',
  '{"type":"move","move":"a1b2","rev":18446744073709551617}',
  "[".repeat(MESSAGE_LIMIT),
  `{"type":"ping","x":${"[".repeat(4000)}${"]".repeat(4000)}}`,
];

const create = (fields) => ({ type: "create", name: "Ana", ...fields });
const clock = (initial_ms, increment_ms) => create({ clock: { initial_ms, increment_ms } });

const BAD_FIELDS = [
  { type: "dance" },
  { type: "create" },
  create({ name: 7 }),
  create({ side: "red" }),
  create({ variant: "chess" }),
  create({ position: 7 }),
  create({ public: "yes" }),
  create({ bot: "genius" }),
  create({ key: 7 }),
  create({ key: "abc" }),
  create({ clock: 60 }),
  clock(999, 0),
  clock(1000, -1),
  clock(86_400_001, 0),
  clock(1000, 86_400_001),
  clock(1000.5, 0),
  clock("1000", 0),
  clock(2 ** 32 + 1000, 0),
  { type: "join" },
  { type: "join", room: 7 },
  { type: "join", room: "ZZZZZZ", token: 7 },
  { type: "join", room: "ZZZZZZ", watch: 1 },
  { type: "move" },
  ...["", "a1", "a1f2", "a0b1", "a1b2c3", 12].map((move) => ({ type: "move", move })),
  ...[-1, 1.5, true, "1"].map((rev) => ({ type: "move", move: "a1b2", rev })),
  { type: "move", move: "a1b2", think_ms: -1 },
  { type: "draw", accept: "true" },
  { type: "claim" },
  { type: "claim", result: "loss" },
  { type: "list", subscribe: 1 },
  { type: "chat" },
  { type: "chat", text: ["hi"] },
];

test("text that is no request gets bad_message, and the game goes on", async (t) => {
  const game = await startGame(await serve(t));
  for (const text of NOT_A_REQUEST) {
    game.black.sendUnchecked(text);
    assert.equal((await game.black.next()).code, "bad_message", text.slice(0, 60));
  }
  assert.deepEqual(await game.white.drain(), []);
  assert.equal((await play(game, "a1b2")).rev, 2);
});

test("a missing, mistyped or out-of-range field gets bad_message, with the request's id", async (t) => {
  const game = await startGame(await serve(t, UNLIMITED));
  for (const request of BAD_FIELDS) await game.black.refused(request, "bad_message");
  assert.deepEqual(await game.white.drain(), []);
});

test("the bounds of a clock are themselves allowed", async (t) => {
  const client = await connect(await serve(t));
  for (const request of [clock(1000, 0), clock(86_400_000, 86_400_000)]) {
    assert.deepEqual((await client.request(request)).time_control, request.clock);
  }
});

test("a rev is not cut down to 32 bits", async (t) => {
  const { black } = await startGame(await serve(t));
  const { code } = await black.request({ type: "move", move: "a1b2", rev: 2 ** 32 + 1 });
  assert.match(code, /^(stale|bad_message)$/);
});

test("nesting is allowed to a depth of eight", async (t) => {
  const client = await connect(await serve(t));
  const nested = (depth) => `{"type":"ping","x":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;
  client.sendUnchecked(nested(8));
  assert.equal((await client.next()).type, "pong");
  client.sendUnchecked(nested(9));
  assert.equal((await client.next()).code, "bad_message");
});

test("a binary message gets bad_message", async (t) => {
  const client = await connect(await serve(t));
  client.socket.send(Buffer.from([0xff, 0xfe, 0x00]));
  assert.equal((await client.next()).code, "bad_message");
});

test("a message may come in fragments", async (t) => {
  const client = await connect(await serve(t));
  client.socket.send('{"type":', { fin: false });
  client.socket.send('"ping"}');
  assert.equal((await client.next()).type, "pong");
});

test("a message of 8 KiB is read, and one byte more closes the connection with 1009", async (t) => {
  const { black, white } = await startGame(await serve(t));
  black.sendUnchecked('{"type":"ping"}'.padEnd(MESSAGE_LIMIT));
  assert.equal((await black.next()).type, "pong");
  black.sendUnchecked('{"type":"ping"}'.padEnd(MESSAGE_LIMIT + 1));
  assert.equal(await black.closed(), 1009);
  assert.equal((await white.until(({ players }) => !players.black.online)).status, "playing");
});

test("text that is not UTF-8 closes the connection with 1007", async (t) => {
  const client = await connect(await serve(t));
  client.socket.send(Buffer.from([0x22, 0xc3, 0x28, 0x22]), { binary: false });
  assert.equal(await client.closed(), 1007);
});

test("a storm of random requests gets only documented answers, and another room never notices", async (t) => {
  const server = await serve(t, UNLIMITED);
  const calm = await startGame(server);
  const { room, black, white } = await startGame(server, {
    clock: { initial_ms: 60_000, increment_ms: 0 },
  });
  const clients = [black, white, await connect(server)];
  const tokens = [black.joined.token, white.joined.token, undefined];
  const random = seededRandom(1);
  const pick = (choices) => choices[random(choices.length)];
  const types =
    "move move move move draw takeback rematch rematch decline resign claim reseat leave join join chat list";
  for (let step = 0; step < 3000; step++) {
    const client = pick(clients);
    client.sendUnchecked({
      type: pick(types.split(" ")),
      room,
      token: pick(tokens),
      text: "hi",
      result: pick(["win", "draw", "abort"]),
      move: pick([...(client.state?.legal ?? []), "pass"]),
      accept: pick([true, false, undefined]),
      rev: pick([client.state?.rev, undefined]),
    });
    if (random(3) === 0) await client.drain();
  }
  for (const client of clients) {
    await client.drain();
    const revs = client.transcript.flatMap((text) => JSON.parse(text).rev ?? []);
    assert.deepEqual(
      revs,
      [...revs].sort((a, b) => a - b),
    );
    assert.ok(revs.at(-1) > 20);
  }
  assert.deepEqual(await calm.black.drain(), []);
});
