// HTTP itself, and the opening and closing of a WebSocket.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { enter, START, startGame } from "../support/game.mjs";
import { api, exchange, http } from "../support/http.mjs";
import { serve, UNLIMITED } from "../support/server.mjs";

const UPGRADE =
  "Upgrade: websocket\r\nConnection: Upgrade, close\r\n" +
  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n";

test("HEAD gives a page's headers and no body, on a connection that stays usable", async (t) => {
  const server = await serve(t);
  const answer = await exchange(
    server,
    "HEAD / HTTP/1.1\r\nHost: x\r\n\r\nGET /healthz HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n",
  );
  assert.match(answer, /^HTTP\/1.1 200 [^<]*\r\n\r\nHTTP\/1.1 200 /);
});

test("malformed and oversized requests are refused, and the server goes on", async (t) => {
  const server = await serve(t);
  const close = "Host: x\r\nConnection: close\r\n";
  for (const request of [
    "hello\r\n\r\n",
    "GET / HTTP/1.1\r\nConnection: close\r\n\r\n",
    `GET / HTTP/1.1\r\n${close}Host: y\r\n\r\n`,
    `GET nowhere HTTP/1.1\r\n${close}\r\n`,
    `GET / HTTP/1.1\r\n${close}${"A: b\r\n".repeat(200)}\r\n`,
    `GET / HTTP/1.1\r\n${close}Cookie: ${"a".repeat(40_000)}\r\n\r\n`,
    `DELETE / HTTP/1.1\r\n${close}\r\n`,
    `GET /ws HTTP/1.1\r\n${close}\r\n`,
    `POST /api/records HTTP/1.1\r\n${close}Transfer-Encoding: chunked\r\n\r\n4\r\na1b2\r\n0\r\n\r\n`,
    `POST /api/records HTTP/1.1\r\n${close}Content-Length: -1\r\n\r\n`,
    `POST /api/login HTTP/1.1\r\n${close}Content-Length: 1000000\r\n\r\n`,
    `GET / HTTP/1.1\r\n${close}Content-Length: 1000000\r\n\r\n`,
  ]) {
    assert.match(await exchange(server, request), /^HTTP\/1.1 (4\d\d|501) /, request.slice(0, 90));
  }
  assert.equal((await http(server, "/healthz")).status, 200);
});

test("a whole URL is a target too, and names the host; HTTP/1.0 needs none", async (t) => {
  const server = await serve(t);
  const answer = await exchange(
    server,
    "GET http://kono.example:81/api/server?a=b HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n",
  );
  assert.match(answer, /^HTTP\/1.1 200 .*"base_url":"http:\/\/kono.example:81"/s);
  assert.match(await exchange(server, "GET /healthz HTTP/1.0\r\n\r\n"), /^HTTP\/1.1 200 /);
});

test("a query is read however much of it was escaped", async (t) => {
  const server = await serve(t);
  for (const written of [
    START.replace(" ", "+"),
    encodeURIComponent(START),
    `${encodeURI(START)}&x=%&y=[|]`,
  ]) {
    assert.equal(
      (await api(server, `/api/position?position=${written}`, "PositionReport")).position,
      START,
    );
  }
});

test("every answer has a date", async (t) => {
  const server = await serve(t);
  const before = Date.now() - 1000;
  for (const path of ["/", "/api/nothing", "/ws"]) {
    const { date } = (await http(server, path)).headers;
    assert.equal(new Date(date).toUTCString(), date);
    assert.ok(Date.parse(date) >= before && Date.parse(date) <= Date.now(), date);
  }
});

test("only a GET in HTTP/1.1 becomes a WebSocket, and the rest are told to upgrade", async (t) => {
  const server = await serve(t);
  for (const start of ["HEAD /ws HTTP/1.1", "GET /ws HTTP/1.0"]) {
    const answer = await exchange(server, `${start}\r\nHost: x\r\n${UPGRADE}\r\n`);
    assert.match(answer, /^HTTP\/1.1 426 .*\r\nUpgrade: websocket\r\n/s, start);
  }
});

test("a client that is behind in reading gets every reply, and then the close frame", async (t) => {
  const server = await serve(t, UNLIMITED);
  const { room, black } = await startGame(server);
  const slow = await enter(server, room);
  slow.socket.pause();
  // More than the kernel holds, and less than gets a client dropped.
  for (let i = 0; i < 400; i++) black.send({ type: "chat", text: "🐯".repeat(500) });
  await black.drain();
  slow.socket.close(1000);
  // Two round trips, so that the server has seen the close.
  await black.drain();
  await black.drain();
  slow.socket.resume();
  assert.equal(await slow.closed(), 1000);
  assert.equal(slow.transcript.filter((text) => text.includes("🐯")).length, 400);
});

test("a message may come in any number of fragments", async (t) => {
  const client = await connect(await serve(t));
  for (const piece of [...'{"type":"ping"', ...Array(5000).fill("")])
    client.socket.send(piece, { fin: false });
  client.socket.send("}");
  assert.equal((await client.next()).type, "pong");
});
