// Who may connect: origins and the password.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { play, startGame } from "../support/game.mjs";
import { api, apiRefuses, http } from "../support/http.mjs";
import { serve } from "../support/server.mjs";

const PASSWORD = "열려라 sesame";
const LOCKED = { args: ["--password", PASSWORD, "--log-level", "debug"] };

const guess = (password) => ({
  body: JSON.stringify({ password }),
  headers: { "content-type": "application/json" },
});
const bearer = (ticket) => ({ headers: { authorization: `Bearer ${ticket}` } });
const logIn = async (server) =>
  (await api(server, "/api/login", "LoginTicket", guess(PASSWORD))).ticket;

async function assertWelcome(server, options) {
  assert.equal((await (await connect(server, options)).request({ type: "ping" })).type, "pong");
}

async function assertLockedOut(server, options) {
  const client = await connect(server, options);
  assert.equal((await client.next()).code, "password_required");
  assert.equal(await client.closed(), 1008);
  await apiRefuses(server, "/api/position", 401, "password_required", options);
}

test("the page's own origin is welcome under any name, and so is no origin", async (t) => {
  const server = await serve(t);
  await assertWelcome(server, {});
  await assertWelcome(server, { origin: server.url });
  await assertWelcome(server, { origin: "https://kono.test", headers: { host: "Kono.test" } });
});

test("a foreign origin gets 403, and the log names the flag that allows it", async (t) => {
  const server = await serve(t);
  for (const origin of [
    "https://other.test",
    "null",
    "http://127.0.0.1",
    `${server.url}.other.test`,
  ]) {
    await assert.rejects(connect(server, { origin }), /403/);
  }
  await server.logged(/--allow-origin/);
});

test("--allow-origin admits exactly the origins that it names", async (t) => {
  const server = await serve(t, {
    args: ["--allow-origin", "https://a.test", "--allow-origin", "http://b.test:8080"],
  });
  for (const origin of ["https://a.test", "http://b.test:8080"])
    await assertWelcome(server, { origin });
  for (const origin of ["http://a.test", "http://b.test", "https://a.test.other.test"]) {
    await assert.rejects(connect(server, { origin }), /403/);
  }
});

test("a password guards the WebSocket and the API, but not the page or the health check", async (t) => {
  const server = await serve(t, LOCKED);
  for (const options of [{}, bearer(""), bearer("nonsense"), bearer("0".repeat(64))])
    await assertLockedOut(server, options);
  await apiRefuses(server, "/api/records", 401, "password_required", { body: "a1b2" });
  assert.equal((await api(server, "/api/server", "ServerInfo")).locked, true);
  for (const path of ["/", "/healthz"]) assert.equal((await http(server, path)).status, 200);
});

test("the password buys a ticket, which works as a header or as a cookie", async (t) => {
  const server = await serve(t, LOCKED);
  const { text, headers } = await http(server, "/api/login", guess(PASSWORD));
  const [cookie] = headers["set-cookie"];
  assert.match(cookie, /; HttpOnly/i);
  assert.match(cookie, /; SameSite=(Lax|Strict)/i);
  for (const options of [
    bearer(JSON.parse(text).ticket),
    { headers: { cookie: `a=b; ${cookie.split(";")[0]}; c=d` } },
  ]) {
    assert.equal((await api(server, "/api/server", "ServerInfo", options)).locked, false);
    assert.equal((await play(await startGame(server, {}, options), "a1b2")).ply, 1);
  }
});

test("two servers on one host keep their own cookies", async (t) => {
  const servers = [await serve(t, LOCKED), await serve(t, LOCKED)];
  const jar = new Map();
  for (const server of servers) {
    const { headers } = await http(server, "/api/login", guess(PASSWORD));
    jar.set(...headers["set-cookie"][0].split(";")[0].split("="));
  }
  const isLocked = async (server, cookie) =>
    (await api(server, "/api/server", "ServerInfo", { headers: { cookie } })).locked;
  const cookies = [...jar].map((pair) => pair.join("=")).join("; ");
  for (const server of servers) assert.equal(await isLocked(server, cookies), false);
});

test("a locked server's pages tell a stranger nothing about a room or a game", async (t) => {
  const server = await serve(t, LOCKED);
  const { room, black } = await startGame(
    server,
    { name: "Anastasia" },
    bearer(await logIn(server)),
  );
  for (const path of [`/r/${room}`, `/g/${black.state.game}`]) {
    assert.ok(!(await http(server, path)).text.includes("Anastasia"), path);
  }
  assert.equal((await http(server, "/r/ZZZZZZ")).status, (await http(server, `/r/${room}`)).status);
});

test("a ticket outlives a restart but not a change of password, and neither is logged", async (t) => {
  const server = await serve(t, LOCKED);
  const ticket = await logIn(server);
  await server.restart();
  await assertWelcome(server, bearer(ticket));
  await server.restart({ args: ["--password", "another"] });
  await assertLockedOut(server, bearer(ticket));
  for (const secret of [PASSWORD, ticket])
    assert.ok(!(server.log() + server.output()).includes(secret));
});

test("a login that is not a password is a 400", async (t) => {
  const server = await serve(t, LOCKED);
  for (const body of ["", "{", '{"password":7}'])
    await apiRefuses(server, "/api/login", 400, "bad_message", { body });
});

test("wrong passwords are slowed, and then even the right one must wait", async (t) => {
  const server = await serve(t, LOCKED);
  const ticket = await logIn(server);
  await apiRefuses(server, "/api/login", 401, "bad_password", guess("wrong"));
  let guesses = 0;
  while ((await http(server, "/api/login", guess("wrong"))).status === 401)
    assert.ok(++guesses < 50);
  await apiRefuses(server, "/api/login", 429, "rate_limited", guess(PASSWORD));
  await assertWelcome(server, bearer(ticket));
});
