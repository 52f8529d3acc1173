// What one address cannot do to another, at the default limits. Linux has all of 127/8 on loopback.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { connect } from "../support/client.mjs";
import { agree, enter, play, startGame } from "../support/game.mjs";
import { http } from "../support/http.mjs";
import { serve, UNLIMITED } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";

const ABUSER = { localAddress: "127.0.0.2" };
const LONG_LINE = { type: "chat", text: "🐯".repeat(500) };

const times = (count, action) => Promise.all(Array.from({ length: count }, (_, i) => action(i)));

async function gameWithFullChat(server) {
  const game = await startGame(server);
  await times(100, () => game.black.request(LONG_LINE));
  return game;
}

describe("one address", { skip: process.platform !== "linux" }, () => {
  it("cannot flood a room's chat by reconnecting", async (t) => {
    const server = await serve(t);
    const { room, black } = await startGame(server);
    const visitors = await times(30, () => enter(server, room, {}, ABUSER));
    const answers = await times(300, (i) => visitors[i % 30].request(LONG_LINE));
    assert.ok(answers.some(({ code }) => code === "rate_limited"));
    assert.equal((await black.request(LONG_LINE)).type, "ok");
  });

  it("cannot flood an opponent with offers, or by coming and going", async (t) => {
    const server = await serve(t);
    for (const [count, request] of [
      [1500, (i) => ({ type: i % 3 ? "draw" : "takeback" })],
      [750, (_, { room, token }) => ({ type: "join", room, token })],
    ]) {
      const { room, white, black } = await startGame(server);
      await play({ black, white }, "a1b2 a5b4");
      const tabs = await times(30, () =>
        enter(server, room, { token: white.joined.token }, ABUSER),
      );
      const answers = await times(count, (i) => tabs[i % 30].request(request(i, white.joined)));
      assert.ok(answers.some(({ message }) => /too much to this room/.test(message)));
      assert.equal((await black.request({ type: "resign" })).type, "ok");
    }
  });

  it("cannot push other people's rooms out of the lobby", async (t) => {
    const server = await serve(t);
    const { room } = await startGame(server, { public: true });
    await times(120, async () => (await connect(server, ABUSER)).create({ public: true }));
    const { rooms } = await (await connect(server)).request({ type: "list" });
    assert.deepEqual([rooms.length, rooms.at(-1).room], [100, room]);
  });

  it("has only so much memory for what it does not read", async (t) => {
    const server = await serve(t, { args: ["--rate-limit", "0"] });
    const { room } = await gameWithFullChat(server);
    const deaf = await times(60, () => connect(server, ABUSER));
    for (const client of deaf) {
      client.socket.pause();
      // Each stays under the limit for one connection.
      for (let i = 0; i < 4; i++) client.send({ type: "join", room });
    }
    const isDropped = async () =>
      !/^kono_connections 62$/m.test((await http(server, "/metrics")).text);
    await poll(isDropped, "a connection to be dropped");
    assert.equal((await enter(server, room)).joined.chat.length, 100);
    await Promise.all(deaf.map((client) => client.drop()));
  });

  it("leaves no rooms in memory, whatever their clocks", async (t) => {
    const server = await serve(t);
    await times(20, async () => {
      const game = await startGame(server, { clock: { initial_ms: 86_400_000, increment_ms: 0 } });
      await play(game, "a1b2 a5b4");
      await Promise.all([game.black.close(), game.white.close()]);
    });
    await poll(
      async () => /^kono_rooms 0$/m.test((await http(server, "/metrics")).text),
      "the rooms to leave memory",
    );
  });

  it("can be a class of thirty that plays, watches, chats and reviews at once", async (t) => {
    const server = await serve(t, { tables: true });
    const games = await times(15, async () => {
      const game = await startGame(server, { public: true });
      await play(game, "b1c2 a4b3 a2b1 b3a2");
      return game;
    });
    const { room } = games[0];
    await times(30, async (i) => {
      for (const path of [
        "/",
        `/api/games/${games[i % 15].black.state.game}/review`,
        "/api/analysis",
      ])
        assert.equal((await http(server, path)).status, 200, path);
      const pupil = await enter(server, room);
      assert.equal((await pupil.request({ type: "list" })).type, "rooms");
      for (let line = 0; line < 5; line++)
        assert.equal(
          (await pupil.request({ type: "chat", text: "잘 두었어요! ".repeat(8) })).type,
          "ok",
        );
    });
  });
});

it("a rematch sends a crowd only its share of the chat, and two players all of it", async (t) => {
  const server = await serve(t, UNLIMITED);
  const { room, black, white } = await gameWithFullChat(server);
  const rematch = async () => {
    await black.request({ type: "resign" });
    await agree(black, white, "rematch");
    return black.joined.chat.map(({ line }) => line);
  };
  assert.equal((await rematch()).length, 100);
  await times(98, () => enter(server, room));
  assert.deepEqual(await rematch(), [97, 98, 99, 100]);
});
