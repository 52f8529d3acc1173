// One address does its worst to a server on loopback, in one way, for some seconds.
//
//   node abuser.mjs KIND PORT SECONDS
import { once } from "node:events";
import { request } from "node:http";
import { createConnection } from "node:net";
import { setTimeout as pause } from "node:timers/promises";

import WebSocket from "ws";

import { BLOCKADE, SHUFFLE } from "../../tests/support/game.mjs";
import { times } from "./player.mjs";

const [kind, port, seconds] = process.argv.slice(2);
const localAddress = "127.0.0.2";
const CONNECTIONS = 190;
const SOCKETS = 1100;
const LONG_LINE = { type: "chat", text: "🐯".repeat(500) };
const MARKS = "\u0301".repeat(2000) + "\u0316".repeat(2000);

const ignore = () => undefined;

/** Repeats `action` for good, at about the rate that one connection may send messages. */
async function forever(action, pauseMs = 50) {
  for (; ; await pause(pauseMs)) await action();
}

/** A WebSocket that takes any refusal in its stride. It parses only what it asked for. */
async function connect() {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`, { localAddress }).on("error", ignore);
  const closed = new Promise((resolve) => socket.on("close", () => resolve({ code: "closed" })));
  await Promise.race([new Promise((resolve) => socket.on("open", resolve)), closed]);
  const send = (message) => socket.send(JSON.stringify(message), ignore);
  let answer = ignore;
  socket.on("message", (data) => data.subarray(-8).includes('"id":1}') && answer(JSON.parse(data)));
  const ask = (message) => {
    send({ ...message, id: 1 });
    return Promise.race([new Promise((resolve) => (answer = resolve)), closed]);
  };
  /** Asks until it is not refused for its rate. */
  const insist = async (message) => {
    for (; ; await pause(50)) {
      const reply = await ask(message);
      if (reply.code !== "rate_limited") return reply;
    }
  };
  return { socket, send, ask, insist, isOpen: () => socket.readyState === WebSocket.OPEN };
}

/** Keeps so many connections busy, and replaces each that is closed. */
function crowd(count, enter, action) {
  return times(count, (_, i) =>
    forever(async () => {
      const client = await connect();
      await enter(client, i);
      for (; client.isOpen(); await pause(50)) await action(client, i);
    }, 500),
  );
}

async function startGame(fields) {
  const pair = await times(2, connect);
  const black = await pair[0].insist({ type: "create", name: "A", side: "black", ...fields });
  const white = await pair[1].insist({ type: "join", room: black.room });
  return { pair, room: black.room, tokens: [black.token, white.token] };
}

async function play(pair, moves) {
  for (const [ply, move] of moves.entries()) await pair[ply % 2].insist({ type: "move", move });
}

async function fillChat(room) {
  await times(10, async () => {
    const client = await connect();
    await client.insist({ type: "join", room, watch: true });
    for (let line = 0; line < 10; line++) await client.insist(LONG_LINE);
    client.socket.close();
  });
}

function http(path, body, headers) {
  return new Promise((resolve) => {
    const method = body ? "POST" : "GET";
    request(
      { host: "127.0.0.1", port, path, method, headers, localAddress, agent: false },
      (response) => {
        let text = "";
        response.on("data", (data) => (text += data)).on("close", () => resolve(text));
      },
    )
      .on("error", () => resolve(""))
      .end(body);
  });
}

// Each prepares, and gives the abuse itself.
const KINDS = {
  records() {
    const fill = (unit) => unit.repeat(Math.floor(1_040_000 / Buffer.byteLength(unit)));
    const bodies = [
      `[Black "a${fill(MARKS)}"]`,
      fill("{가} "),
      fill("(1. a1b2) "),
      fill('[A "b"]\n'),
    ];
    return () => times(8, (_, i) => forever(() => http("/api/records", bodies[i % bodies.length])));
  },

  messages() {
    const keys = Object.fromEntries(Array.from({ length: 800 }, (_, i) => [`k${i}`, 0]));
    const floods = [
      (client) => client.send({ type: "ping", ...keys }),
      (client) => client.send({ type: "chat", text: `a${MARKS}` }),
      (client) => client.socket.send(Buffer.alloc(8000), ignore),
      (client) => client.socket.ping("", true, ignore),
    ];
    return () =>
      crowd(CONNECTIONS, ignore, (client, i) => {
        for (let n = 0; n < 5 && client.socket.bufferedAmount < 1e5; n++) floods[i % 4](client);
      });
  },

  fragments() {
    // A text frame that is not final, and then continuations without end. All are empty.
    const first = Buffer.from([0x01, 0x80, 0, 0, 0, 0]);
    const more = Buffer.alloc(60_000, Buffer.from([0x00, 0x80, 0, 0, 0, 0]));
    return () =>
      crowd(
        CONNECTIONS,
        ({ socket }) => socket._socket?.write(first),
        ({ socket }) => socket._socket.writableLength === 0 && socket._socket.write(more),
      );
  },

  async rematches() {
    const { room, tokens } = await startGame();
    await fillChat(room);
    return () =>
      crowd(
        CONNECTIONS,
        (client, i) => client.insist({ type: "join", room, token: tokens[i % 2] }),
        (client, i) => client.ask({ type: i % 8 === 0 ? "resign" : "rematch" }),
      );
  },

  async unread() {
    const { room } = await startGame();
    await fillChat(room);
    return () =>
      crowd(
        CONNECTIONS,
        (client) => client.isOpen() && client.socket.pause(),
        (client) => client.send({ type: "join", room }),
      );
  },

  async chat() {
    const { room } = await startGame();
    const enter = (client) => client.insist({ type: "join", room });
    return () => crowd(CONNECTIONS, enter, (client) => client.ask({ type: "chat", text: "hi" }));
  },

  rooms: () => () =>
    times(CONNECTIONS / 2, () =>
      forever(async () => {
        const { pair } = await startGame({ clock: { initial_ms: 86_400_000, increment_ms: 0 } });
        await play(pair, BLOCKADE.split(" ").slice(0, 2));
        for (let line = 0; line < 20; line++) await pair[line % 2].ask(LONG_LINE);
        for (const { socket } of pair) socket.close();
      }),
    ),

  lobby: () => () =>
    crowd(
      CONNECTIONS,
      (client) => client.insist({ type: "create", name: "🐯".repeat(32), public: true }),
      (client) => client.ask({ type: "list", subscribe: true }),
    ),

  async club() {
    const hello = (number) => ({
      type: "hello",
      key: `${number % 100}`.padStart(32, "k"),
      name: "🐯".repeat(32),
    });
    const organiser = await connect();
    await organiser.insist(hello(0));
    const { club } = await organiser.insist({ type: "club_create", name: "A" });
    await organiser.insist({ type: "event_start", club });
    const enter = async (client, i) => {
      await client.insist(hello(i));
      await client.insist({ type: "club_join", club });
    };
    const changes = [
      { type: "club_manage", action: "delete_line", line: 1 },
      { ...LONG_LINE, type: "club_chat" },
      { type: "ready", ready: true },
      { type: "club_join" },
    ];
    return () =>
      crowd(CONNECTIONS, enter, (client, i) =>
        client.ask({ ...changes[i % changes.length], club }),
      );
  },

  async reviews() {
    const { pair, room, tokens } = await startGame();
    const state = once(pair[0].socket, "message");
    pair[0].send({ type: "draw" });
    const { game } = JSON.parse((await state)[0]);
    // Fresh connections have a fresh limit on messages.
    for (let ply = 0; ply < 1000; ply += 100) {
      const seats = await times(2, connect);
      for (const side of [0, 1])
        await seats[side].insist({ type: "join", room, token: tokens[side] });
      await play(seats, `${SHUFFLE} `.repeat(25).trim().split(" "));
    }
    const paths = [`/api/games/${game}/review`, "/api/puzzle?moves=12"];
    return () => times(300, (_, i) => forever(() => http(paths[i % 2]), 200));
  },

  // As few players as the server allows, so that each new name and each change of a game goes to all of them.
  players() {
    const key = "the key of the abuser";
    const requests = [
      { type: "create", name: "A", bot: "easy", per_move_ms: 1000 },
      { type: "resign" },
      { type: "rematch" },
      { type: "rename", name: "🐯".repeat(32) },
      { type: "link_start" },
    ];
    const pages = () => http("/api/me/games?waiting=1", undefined, { "Kono-Player": key });
    let sent = 0;
    return () =>
      Promise.all([
        times(8, () => forever(pages)),
        crowd(
          CONNECTIONS,
          async (client, i) => {
            for (const each of [key, `${key} ${Math.floor(i / 32)}`]) {
              if ((await client.ask({ type: "hello", key: each })).type === "me") return;
            }
          },
          (client) => client.ask(requests[sent++ % requests.length]),
        ),
      ]);
  },

  async sockets() {
    const [, script] = /<script[^>]* src="([^"]*)"/.exec(await http("/"));
    const heads = [
      `GET / HTTP/1.1\r\nHost: x\r\n${"a:\r\n".repeat(4000)}`,
      `GET / HTTP/1.1\r\nHost: x\r\n${`a: ${"b".repeat(170)}\r\n`.repeat(90)}`,
      `GET /${script} HTTP/1.1\r\nHost: x\r\n\r\n`.repeat(50),
      "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n".repeat(2000),
    ];
    return () =>
      times(SOCKETS, (_, i) =>
        forever(async () => {
          const socket = createConnection({ host: "127.0.0.1", port, localAddress });
          socket.on("error", ignore).write(heads[i % heads.length]);
          await pause(4000);
          socket.destroy();
        }),
      );
  },
};

const abuse = await KINDS[kind]();
console.log("ready");
setTimeout(() => process.exit(), 1000 * seconds);
await abuse();
