// Each limit on what one connection, one address or everyone together may use.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent } from "node:http";
import { createConnection } from "node:net";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { enter, play, startGame } from "../support/game.mjs";
import { apiRefuses, http } from "../support/http.mjs";
import { serve, UNLIMITED } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";

const SPECTATOR_LIMIT = 2000;
const linuxOnly = { skip: process.platform !== "linux" };

const times = (count, action) => Promise.all(Array.from({ length: count }, (_, i) => action(i)));
const forwardedFor = (addresses) => ({ headers: { "x-forwarded-for": addresses } });

/** Connects, and gives the client if the server keeps it, or else the code of the refusal. */
async function knock(server, options) {
  const client = await connect(server, options);
  client.send({ type: "ping" });
  const { code } = await client.next();
  if (code) assert.equal(await client.closed(), 1013);
  return code ?? client;
}

const isAdmitted = async (server, options) => typeof (await knock(server, options)) !== "string";

test("a flood of messages is refused, and the connection works again when it slows", async (t) => {
  const server = await serve(t, { args: ["--rate-limit", "5"] });
  const [client, bystander] = await times(2, () => connect(server));
  const answers = await times(40, () => client.request({ type: "ping" }));
  assert.equal(answers[0].type, "pong");
  assert.ok(answers.some(({ code }) => code === "rate_limited"));
  assert.equal((await bystander.request({ type: "ping" })).type, "pong");
  await poll(
    async () => (await client.request({ type: "ping" })).type === "pong",
    "the limit to lift",
  );
});

for (const [what, flood] of Object.entries({
  text: (socket) => socket.send('{"type":"ping"}'),
  binary: (socket) => socket.send(Buffer.from("x")),
  ping: (socket) => socket.ping(),
})) {
  test(`a client that keeps flooding with ${what} frames is cut off`, async (t) => {
    const server = await serve(t, { args: ["--rate-limit", "1"] });
    const [client, bystander] = await times(2, () => connect(server));
    for (let i = 0; i < 1000; i++) flood(client.socket);
    assert.equal(await client.closed(), 1008);
    assert.ok(client.transcript.length < 500);
    if (what !== "ping") assert.equal(JSON.parse(client.transcript.at(-1)).code, "rate_limited");
    assert.equal((await bystander.request({ type: "ping" })).type, "pong");
  });
}

test("chat has a slower limit of its own, which does not hold up a move", async (t) => {
  const { black, white } = await startGame(await serve(t));
  for (let i = 0; i < 30; i++) black.send({ type: "chat", text: "hello" });
  const refused = (await black.drain()).filter(({ code }) => code === "rate_limited").length;
  assert.ok(refused > 0 && refused <= 20, `${refused} lines were refused`);
  assert.equal((await white.drain()).length, 30 - refused);
  assert.equal((await black.move("a1b2")).ply, 1);
});

test("--rate-limit 0 lifts every limit on rate", async (t) => {
  const server = await serve(t, { env: { KONO_RATE_LIMIT: "0" } });
  const { black } = await startGame(server);
  for (let i = 0; i < 300; i++) black.send({ type: "chat", text: "hello" });
  assert.equal((await black.drain()).filter(({ type }) => type === "chat").length, 300);
  for (let i = 0; i < 300; i++) await apiRefuses(server, "/api/rooms/ZZZZZZ", 404, "no_such_room");
});

test("a flood of requests gets 429", async (t) => {
  const server = await serve(t, { args: ["--rate-limit", "1"] });
  let answer;
  for (let i = 0; i < 3000 && answer?.status !== 429; i++)
    answer = await http(server, "/api/position");
  assert.equal(JSON.parse(answer.text).code, "rate_limited");
  assert.equal((await http(server, "/healthz")).status, 200);
});

test("guessing room codes is slowed across connections, while those at play go on", async (t) => {
  const server = await serve(t);
  const game = await startGame(server);
  let code;
  for (let i = 0; i < 500 && code !== "rate_limited"; i++) {
    const client = await connect(server);
    ({ code } = await client.request({ type: "join", room: "ZZZZZZ" }));
    await client.close();
  }
  assert.equal(code, "rate_limited");
  assert.equal((await play(game, "a1b2")).ply, 1);
  assert.equal(
    (await enter(server, game.room, { token: game.black.joined.token })).joined.side,
    "black",
  );
});

for (const path of [
  "/api/rooms/ZZZZZZ",
  "/r/ZZZZZZ",
  "/api/games/zzzzzzzzzzzz",
  "/g/zzzzzzzzzzzz",
]) {
  test(`guessing at ${path} is slowed sooner than other requests`, async (t) => {
    const server = await serve(t);
    const statuses = [];
    while ((statuses.at(-1) ?? 404) === 404 && statuses.length < 500)
      statuses.push((await http(server, path)).status);
    assert.deepEqual([statuses[0], statuses.at(-1)], [404, 429]);
    assert.equal((await http(server, "/api/position")).status, 200);
  });
}

test("a classroom behind one address fits the default limits", async (t) => {
  const server = await serve(t);
  const pages = await times(40, () => http(server, "/"));
  const infos = await times(40, () => http(server, "/api/server"));
  assert.ok([...pages, ...infos].every(({ status }) => status === 200));
  await times(20, async () => play(await startGame(server), "a1b2 a5b4"));
});

test(
  "an address has only so many connections, and gets back those that it closes",
  linuxOnly,
  async (t) => {
    const server = await serve(t, { args: ["--address-limit", "3"] });
    const [first] = await times(3, () => connect(server));
    assert.equal(await knock(server), "rate_limited");
    assert.ok(await isAdmitted(server, { localAddress: "127.0.0.2" }));
    await first.drop();
    await poll(() => isAdmitted(server), "the place to be free");
  },
);

test("an address makes only so many rooms a minute", async (t) => {
  const server = await serve(t, { args: ["--address-limit", "3"] });
  const client = await connect(server);
  const answers = await times(6, () => client.request({ type: "create", name: "Ana" }));
  assert.deepEqual(
    answers.slice(0, 3).map(({ type }) => type),
    ["joined", "joined", "joined"],
  );
  assert.equal(answers.at(-1).code, "rate_limited");
  assert.equal((await enter(server, answers[0].room)).state.status, "playing");
});

test("X-Forwarded-For means nothing from a proxy that is not trusted", async (t) => {
  const server = await serve(t, {
    args: ["--address-limit", "1", "--trusted-proxy", "192.0.2.0/24"],
  });
  assert.ok(await isAdmitted(server, forwardedFor("198.51.100.1")));
  assert.equal(await knock(server, forwardedFor("198.51.100.2")), "rate_limited");
});

test("from a trusted proxy, the last address that is not a proxy's counts", async (t) => {
  const server = await serve(t, {
    args: ["--address-limit", "1", "--trusted-proxy", "127.0.0.0/8"],
  });
  for (const client of ["198.51.100.1", "198.51.100.2", "2001:db8::1"])
    assert.ok(await isAdmitted(server, forwardedFor(client)));
  for (const again of [
    "203.0.113.9, 198.51.100.1",
    "198.51.100.2, 127.0.0.5",
    "::ffff:198.51.100.1",
    "2001:db8::2",
  ]) {
    assert.equal(await knock(server, forwardedFor(again)), "rate_limited", again);
  }
});

test("behind a trusted proxy, a client has only its own share of plain connections", async (t) => {
  const server = await serve(t, { args: ["--address-limit", "1", "--trusted-proxy", "127.0.0.1"] });
  const agent = new Agent({ keepAlive: true });
  t.after(() => agent.destroy());
  const check = async (client) =>
    (await http(server, "/healthz", { agent, ...forwardedFor(client) })).status;
  const statuses = await times(8, () => check("198.51.100.1"));
  assert.deepEqual(statuses.sort(), [200, 200, 200, 200, 200, 200, 429, 429]);
  assert.equal(await check("198.51.100.2"), 200);
});

test("a full server says so, and still answers its health check", async (t) => {
  const server = await serve(t, { args: ["--max-connections", "2"] });
  const game = await startGame(server);
  assert.equal(await knock(server), "server_full");
  assert.equal((await http(server, "/healthz")).status, 200);
  await game.white.close();
  await poll(() => isAdmitted(server), "the place to be free");
});

test("a room full of spectators refuses one more, but never a player", async (t) => {
  const server = await serve(t, UNLIMITED);
  const { room, black } = await startGame(server);
  const crowd = [];
  while (crowd.length < SPECTATOR_LIMIT)
    crowd.push(...(await times(100, () => enter(server, room))));
  const late = await connect(server);
  await late.refused({ type: "join", room }, "room_full");
  await late.join(room, { token: black.joined.token });
  await late.move("a1b2");
  await Promise.all(crowd.map((watcher) => watcher.until(({ ply }) => ply === 1)));
});

test("a client that never reads is dropped, and its room plays on", async (t) => {
  const server = await serve(t, UNLIMITED);
  const game = await startGame(server);
  const deaf = await enter(server, game.room, { token: game.white.joined.token });
  await game.white.close();
  deaf.socket.pause();
  for (let lines = 0; game.black.state.players.white.online; lines += 50) {
    assert.ok(lines < 20_000, "40 MB went unread");
    for (let i = 0; i < 50; i++) game.black.send({ type: "chat", text: "🐯".repeat(500) });
    await game.black.drain();
  }
  assert.equal((await game.black.move("a1b2")).ply, 1);
  await deaf.drop();
});

test("the server raises its own limit on open files", linuxOnly, async (t) => {
  const server = await serve(t, { launcher: ["prlimit", "--nofile=64:1024"] });
  assert.match(readFileSync(`/proc/${server.pid}/limits`, "utf8"), /^Max open files +1024 +1024/m);
});

/** How often the network thread has gone to sleep. A thread that spins never does. */
function sleeps({ pid }) {
  return Number(
    /^voluntary_ctxt_switches:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1],
  );
}

test("out of descriptors, the server waits without spinning and recovers", linuxOnly, async (t) => {
  const server = await serve(t, { ...UNLIMITED, launcher: ["prlimit", "--nofile=48:48"] });
  const game = await startGame(server);
  const sockets = await times(60, async () => {
    const socket = createConnection(server.port, "127.0.0.1").on("error", () => undefined);
    await once(socket, "connect");
    return socket;
  });
  await server.logged(/Cannot accept connections: Too many open files/);

  const before = sleeps(server);
  await poll(() => sleeps(server) >= before + 10, "the server to sleep between its tries");
  assert.equal((await play(game, "a1b2")).ply, 1);
  for (const socket of sockets) socket.destroy();
  await startGame(server);
});
