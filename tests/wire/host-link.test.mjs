// The host's link: where it is shown, and what its key admits.
import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { startGame } from "../support/game.mjs";
import { hostLink, hostOf } from "../support/host.mjs";
import { api, apiRefuses } from "../support/http.mjs";
import {
  BIN,
  runProgram,
  serve,
  startProgram,
  temporaryFolder,
  UNLIMITED,
} from "../support/server.mjs";

test("host-link makes nothing for a folder in which no server has run", async () => {
  const folder = temporaryFolder();
  for (const dataDir of [folder, join(folder, "new")]) {
    const { code, stdout, stderr } = await runProgram("kono-server", [
      "host-link",
      "--data-dir",
      dataDir,
    ]);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.ok(stderr.includes(`No server has run in ${dataDir}.`), stderr);
  }
  assert.deepEqual(readdirSync(folder), []);
});

test("host-link gives one link while and after the server runs", async (t) => {
  const args = ["--public-url", "https://example.org/kono", "--password", "secret"];
  const server = await serve(t, { args });
  const { dataDir } = server;
  const host = await hostOf(server);
  const { key } = host;
  assert.match(host.link, /^https:\/\/example\.org\/kono\/host#key=[0-9a-f]{32}$/);
  assert.equal(statSync(join(dataDir, "host.key")).mode & 0o777, 0o600);
  const status = await host.ask("status", "HostStatus");
  assert.equal(status.base_url, "https://example.org/kono");
  assert.ok(status.used_bytes > status.database_bytes && status.database_bytes > 0);

  await server.stop();
  assert.equal(await hostLink(dataDir), host.link);
  assert.ok(!(server.log() + server.output()).includes(key));
});

test("the banner has the link on a terminal", async () => {
  const dataDir = temporaryFolder();
  const command = `exec "${BIN}/kono-server" --no-solver --bind 127.0.0.1 --port 0 --data-dir "${dataDir}"`;
  const run = startProgram("/usr/bin/script", ["-qefc", command, "/dev/null"], { input: null });
  const [link] = await run.printed(/http\S+#key=\w{32}/, "stdout");
  assert.equal(await hostLink(dataDir), link);
  run.child.kill();
  await run.finish();
});

test("replacing the link ends the old one under a running server", async (t) => {
  const server = await serve(t);
  const old = await hostOf(server);
  await old.ask("status", "HostStatus");
  const fresh = await hostOf(server, "--replace");
  await old.refused("GET", "status", 401, "bad_password");
  await fresh.ask("status", "HostStatus");
});

test("without the key every route answers 401 and changes nothing", async (t) => {
  const server = await serve(t, UNLIMITED);
  const { room } = await startGame(server);
  const routes = [
    ...["status", "rooms", "games", "players", "clubs", "backup", "other"].map((r) => ["GET", r]),
    ["GET", `rooms/${room}/chat`],
    ["DELETE", `rooms/${room}`],
    ["DELETE", `history?before=${Date.now()}`],
    ["POST", "players/222222222222/link"],
  ];
  async function assertRefused(headers) {
    for (const [method, route] of routes) {
      await apiRefuses(server, `/api/host/${route}`, 401, "bad_password", { method, headers });
    }
  }
  await assertRefused({ "Kono-Host": "" }); // No key has been made yet.
  const { key } = await hostOf(server);
  await assertRefused({});
  await assertRefused({ "Kono-Host": key.slice(1) });
  await api(server, `/api/rooms/${room}`, "RoomSummary");
});

test("wrong keys count as wrong passwords", async (t) => {
  const server = await serve(t, { args: ["--password", "secret"] });
  const headers = { "Kono-Host": "0".repeat(32) };
  const body = JSON.stringify({ password: "secret" });
  await api(server, "/api/login", "LoginTicket", { body });
  await assert.rejects(async () => {
    for (let tries = 0; tries < 60; tries++) {
      await apiRefuses(server, "/api/host/status", 401, "bad_password", { headers });
    }
  }, /answered 429/);
  await apiRefuses(server, "/api/login", 429, "rate_limited", { body });
});
