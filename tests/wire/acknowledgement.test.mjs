// What lets a client know that each of its actions arrived, and arrived once.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { enter, play, resume, startGame } from "../support/game.mjs";
import { api } from "../support/http.mjs";
import { serve } from "../support/server.mjs";

test("a request with an id gets one answer with it, after what it caused", async (t) => {
  const { black, white, room } = await startGame(await serve(t));
  const heard = async (request) => {
    black.send(request);
    return (await black.drain()).map(({ type, id }) => (id ? `${type} ${id}` : type));
  };
  assert.deepEqual(await heard({ type: "move", move: "a1b2", id: 1 }), ["state", "ok 1"]);
  assert.deepEqual(await heard({ type: "move", move: "e1d2", id: 2 }), ["error 2"]);
  assert.deepEqual(await heard({ type: "chat", text: "hi", id: 3 }), ["chat", "ok 3"]);
  assert.deepEqual(await heard({ type: "draw", id: 4 }), ["state", "ok 4"]);
  assert.deepEqual(await heard({ type: "draw", id: 5 }), ["ok 5"]);
  assert.deepEqual(await heard({ type: "list", id: 6 }), ["rooms 6"]);
  assert.deepEqual(await heard({ type: "resign" }), ["state"]);
  const { token } = black.joined;
  assert.deepEqual(await heard({ type: "join", room, token, id: 7 }), ["joined 7", "state"]);
  assert.deepEqual(await heard({ type: "leave", id: 8 }), ["left 8"]);
  assert.ok((await white.drain()).every(({ type }) => type !== "ok"));
});

test("a chat line is numbered and dated, and said once however often its key is sent", async (t) => {
  const server = await serve(t);
  const game = await startGame(server);
  const line = { type: "chat", text: "again", key: "0123456789abcdef" };
  const before = Date.now();
  for (const { type } of await Promise.all([game.black.request(line), game.black.request(line)]))
    assert.equal(type, "ok");
  await server.kill();
  await server.restart();
  const { black } = await resume(server, game);
  assert.equal((await black.request(line)).type, "ok");
  await black.request({ ...line, key: "fedcba9876543210" });

  const { chat } = (await enter(server, game.room)).joined;
  assert.deepEqual(
    chat.map(({ line, text }) => `${line} ${text}`),
    ["1 again", "2 again"],
  );
  assert.ok(chat.every(({ at }) => at >= before && at <= Date.now()));
  await black.refused({ ...line, key: "short" }, "bad_message");
});

test("a standing draw offer outlasts its maker's move and a crash, and not the other's move", async (t) => {
  const server = await serve(t);
  let game = await startGame(server);
  const offer = { kind: "draw", by: "black", standing: true };
  await game.black.request({ type: "draw", standing: true });
  assert.deepEqual((await play(game, "a1b2")).offer, offer);
  await server.kill();
  await server.restart();
  game = await resume(server, game);
  assert.deepEqual(game.white.state.offer, offer);
  assert.equal((await play(game, "a5b4")).offer, null);

  await game.black.request({ type: "draw", standing: true });
  await play(game, "e1d2");
  assert.equal((await game.white.act("draw", { accept: true })).result.reason, "agreement");
});

test("a room says that it is public, and that it starts from a set-up position", async (t) => {
  const server = await serve(t);
  const position = "wwww./w..ww/..b../b...b/.bbbb w";
  const joined = await (await connect(server)).create({ position, public: true });
  assert.equal(joined.public, true);
  assert.equal((await api(server, `/api/rooms/${joined.room}`, "RoomSummary")).start, position);
});
