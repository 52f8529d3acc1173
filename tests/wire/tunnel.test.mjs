// --tunnel, against a stand-in that prints what cloudflared does. The real one is never on the PATH.
import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { openTerminal } from "../console/terminal.mjs";
import { connect } from "../support/client.mjs";
import { api } from "../support/http.mjs";
import { isRunning } from "../support/processes.mjs";
import { BIN, runProgram, serve, temporaryFolder } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";

/**
 * Its address holds its process ID. Files beside it steer it: with `offline` it fails once, and
 * with `cut` it runs on without a connection.
 */
const STAND_IN = `#!${process.execPath}
const { existsSync, rmSync } = require("node:fs");
const say = console.error;
const settings = Object.keys(process.env).filter((name) => /^(TUNNEL_|KONO_PASSWORD)/.test(name));
say("INF Started with " + JSON.stringify([...process.argv.slice(2), ...settings]));
say("INF These Tunnels are subject to the terms (https://www.cloudflare.com/website-terms/)");
if (existsSync(__dirname + "/offline")) {
  rmSync(__dirname + "/offline");
  say('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host');
  process.exit(1);
}
say("INF |  Your quick Tunnel has been created! Visit it at:  |");
say("INF |  https://stand-in-" + process.pid + ".trycloudflare.com  |");
process.on("SIGTERM", () => {});
let registered = false;
const metrics = require("node:http").createServer(({ url }, response) => {
  const connected = !existsSync(__dirname + "/cut");
  say(connected ? "DBG Still connected" : "INF Retrying connection");
  if (connected && !registered) say("INF Registered tunnel connection connIndex=0");
  registered ||= connected;
  response.writeHead(url !== "/ready" ? 404 : connected ? 200 : 503).end();
});
metrics.listen(0, "127.0.0.1", () =>
  say("INF Starting metrics server on 127.0.0.1:" + metrics.address().port + "/metrics"),
);
`;

function standIn() {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "cloudflared"), STAND_IN, { mode: 0o755 });
  return folder;
}

const NO_WAIT = { KONO_TUNNEL_WAIT_SECONDS: "0" };
const DEBUG = ["--log-level", "debug"];

const serveWithTunnel = (t, { args = [], folder = standIn(), env = NO_WAIT, ...options } = {}) =>
  serve(t, { args: ["--tunnel", ...args], env: { PATH: folder, ...env }, ...options });

/** The address that the server prints as its `number`th. */
async function address(server, number = 1) {
  const pattern = new RegExp(`(?:[^]*?For friends +(https://(stand-in-(\\d+)\\S+))\\n){${number}}`);
  const [, url, host, pid] = await server.printed(pattern);
  return { url, host, pid: Number(pid) };
}

test("the tunnel's address starts every invite, and visitors count by their own address", async (t) => {
  const server = await serveWithTunnel(t, { args: ["--address-limit", "1"] });
  const { url, host } = await address(server);
  const visit = (from) =>
    connect(server, {
      origin: url,
      headers: { host, "x-forwarded-for": from, "x-forwarded-proto": "https" },
    });

  const { room, invite, reach } = await (await visit("203.0.113.1")).create();
  assert.deepEqual([invite, reach], [`${url}/r/${room}`, "anywhere"]);
  assert.equal((await (await visit("203.0.113.2")).join(room)).side, "white");
  assert.equal(
    (await (await visit("203.0.113.9, 203.0.113.1")).next("error")).code,
    "rate_limited",
  );
});

test("cloudflared goes to the server over TCP, with none of the host's settings or passwords", async (t) => {
  const env = { KONO_PASSWORD: "sesame", TUNNEL_UNIX_SOCKET: "other-service.sock" };
  const server = await serveWithTunnel(t, { args: DEBUG, env });
  const [, words] = await server.logged(/Started with (.*)\n/);
  assert.deepEqual(JSON.parse(words), [
    ...["tunnel", "--config", "", "--no-autoupdate", "--protocol", "http2"],
    ...["--metrics", "127.0.0.1:0", "--url", server.url],
  ]);
});

test("the address is kept back until the tunnel has connected and its name has had time to exist", async (t) => {
  const folder = standIn();
  writeFileSync(join(folder, "cut"), "");
  const server = await serveWithTunnel(t, {
    folder,
    args: DEBUG,
    env: { KONO_TUNNEL_WAIT_SECONDS: "600" },
  });
  await server.logged(/Retrying connection[^]*Retrying connection/);
  assert.doesNotMatch(server.log(), /The tunnel is connected/);
  rmSync(join(folder, "cut"));
  await server.logged(/Its address will work in \d+ s[^]*Still connected/);
  const { invite } = await (await connect(server)).create();
  assert.doesNotMatch(server.output() + invite, /trycloudflare/);
});

test("a tunnel outlasts a short break, with its address", async (t) => {
  const folder = standIn();
  const server = await serveWithTunnel(t, { folder, args: DEBUG });
  const { url } = await address(server);
  writeFileSync(join(folder, "cut"), "");
  await server.logged(/Retrying connection/);
  rmSync(join(folder, "cut"));
  await server.logged(/Retrying connection[^]*Still connected/);
  assert.equal((await api(server, "/api/server", "ServerInfo")).base_url, url);
});

test("a tunnel that runs on without a connection is replaced", async (t) => {
  const folder = standIn();
  const env = { ...NO_WAIT, KONO_TUNNEL_PATIENCE_SECONDS: "3" };
  const server = await serveWithTunnel(t, { folder, env });
  const first = await address(server);
  writeFileSync(join(folder, "cut"), "");
  await server.logged(/no connection to Cloudflare for 3 s[^]*The tunnel is down/);
  rmSync(join(folder, "cut"));
  assert.notEqual((await address(server, 2)).url, first.url);
  assert.ok(!isRunning(first.pid));
});

test("a tunnel that dies is started again, and those still connected get its new address", async (t) => {
  const server = await serveWithTunnel(t);
  const first = await address(server);
  const ana = await connect(server);
  const { room, token } = await ana.create();

  process.kill(first.pid, "SIGKILL");
  await server.logged(/The tunnel is down: it was ended by signal 9/);
  assert.equal(await ana.closed(), 1012);
  const second = await address(server, 2);
  assert.notEqual(second.url, first.url);
  assert.equal(
    (await (await connect(server)).join(room, { token })).invite,
    `${second.url}/r/${room}`,
  );
});

test("the host's link comes with each new address, on a terminal only", async (t) => {
  const flags = ["--tunnel", "--no-solver", "--bind", "127.0.0.1", "--port", "0"];
  const terminal = await openTerminal([join(BIN, "kono-server"), ...flags], {
    columns: 200,
    rows: 100,
    env: { PATH: standIn(), ...NO_WAIT },
  });
  t.after(() => terminal.close());
  const [, pid] = await terminal.shows(/stand-in-(\d+)\S+\/host#key=/);
  process.kill(Number(pid), "SIGKILL");
  await terminal.shows(new RegExp(`stand-in-(?!${pid}\\.)\\S+/host#key=`));
  await terminal.press("C-c");
  await terminal.shows(/Every game is stored/);

  const server = await serveWithTunnel(t);
  await address(server);
  await server.stop();
  assert.doesNotMatch(server.output() + server.log(), /#key=/);
});

test("a tunnel that cannot be had is reported in its own words, and tried again", async (t) => {
  const folder = standIn();
  writeFileSync(join(folder, "offline"), "");
  const server = await serveWithTunnel(t, { folder });
  await server.logged(/The tunnel is down: it exited with code 1.*no such host/);
  await address(server);
  assert.doesNotMatch(server.output(), /api\.trycloudflare|website-terms/);
});

test("the tunnel ends with the server, however that ends", async (t) => {
  for (const end of ["stop", "kill"]) {
    const server = await serveWithTunnel(t);
    const { pid } = await address(server);
    await server[end]();
    await poll(() => !isRunning(pid), `the tunnel to end after ${end}`);
  }
});

test("the ssh command is never shown with the tunnel's name", async (t) => {
  const server = await serveWithTunnel(t, { args: ["--ssh-port", "0"] });
  const { host } = await address(server);
  assert.equal(
    (await api(server, "/api/server", "ServerInfo", { headers: { host } })).ssh,
    undefined,
  );
  assert.equal((await api(server, "/api/server", "ServerInfo")).ssh.host, "127.0.0.1");
});

test("without cloudflared it says how to get it, and it cannot go with --public-url", async () => {
  const flags = ["--tunnel", "--bind", "127.0.0.1", "--port", "0", "--data-dir", temporaryFolder()];
  const env = { PATH: temporaryFolder() };
  const missing = await runProgram("kono-server", flags, { env });
  assert.deepEqual([missing.code, missing.stdout], [1, ""]);
  assert.match(missing.stderr, /cloudflared.*Install it/);
  const both = await runProgram("kono-server", [...flags, "--public-url", "https://kono.test"], {
    env,
  });
  assert.equal(both.code, 2);
});
