// Starting the server: flags, their environment variables, addresses and exit codes.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { play, startGame } from "../support/game.mjs";
import { api, http } from "../support/http.mjs";
import { runProgram, serve, temporaryFolder } from "../support/server.mjs";

const hasIpv6 = Object.values(networkInterfaces())
  .flat()
  .some(({ address }) => address === "::1");

/** Runs the server where it is expected not to start. If it does, it stays on loopback. */
function run(args, env) {
  const safe = { KONO_BIND: "127.0.0.1", KONO_PORT: "0", KONO_DATA_DIR: temporaryFolder() };
  return runProgram("kono-server", args, { env: { ...safe, ...env } });
}

test("--help names every flag with its environment variable", async () => {
  const { code, stdout } = await run(["--help"]);
  assert.equal(code, 0);
  for (const flag of [
    "port",
    "bind",
    "data-dir",
    "public-url",
    "rate-limit",
    "address-limit",
    "no-solver",
    "password",
    "trusted-proxy",
    "allow-origin",
    "max-connections",
    "full-sync",
    "log-level",
    "tables-dir",
  ]) {
    assert.ok(stdout.includes(`--${flag}`), flag);
    assert.ok(stdout.includes(`KONO_${flag.toUpperCase().replaceAll("-", "_")}`), flag);
  }
});

test("--version is the version that the API reports", async (t) => {
  const { version } = await api(await serve(t), "/api/server", "ServerInfo");
  const { code, stdout } = await run(["--version"]);
  assert.equal(code, 0);
  assert.ok(stdout.includes(version));
});

test("wrong usage exits 2 and names the flag", async () => {
  for (const args of [
    ["--dance"],
    ["--port", "65536"],
    ["--port", "-1"],
    ["--port", "http"],
    ["--bind", "not an address"],
    ["--public-url", "ftp://kono.test"],
    ["--rate-limit", "-1"],
    ["--address-limit", "many"],
    ["--trusted-proxy", "127.0.0.1/33"],
    ["--log-level", "loud"],
  ]) {
    const { code, stdout, stderr } = await run(args);
    assert.deepEqual([code, stdout], [2, ""], args.join(" "));
    assert.ok(stderr.includes(args[0]), stderr);
  }
  assert.equal((await run(["backup"])).code, 2);
});

test("a wrong environment variable is refused, not ignored", async () => {
  for (const env of [
    { KONO_RATE_LIMIT: "many" },
    { KONO_PUBLIC_URL: "ftp://kono.test" },
    { KONO_LOG_LEVEL: "loud" },
  ]) {
    assert.equal((await run([], env)).code, 2, JSON.stringify(env));
  }
});

test("the environment alone can configure a server, and a flag overrides it", async (t) => {
  const dataDir = join(temporaryFolder(), "made/on/demand");
  const env = {
    KONO_PORT: "0",
    KONO_BIND: "127.0.0.1",
    KONO_DATA_DIR: dataDir,
    KONO_NO_SOLVER: "1",
    KONO_PUBLIC_URL: "https://kono.test",
    KONO_PASSWORD: "open sesame",
  };
  const server = await serve(t, { bare: true, env });
  const info = await api(server, "/api/server", "ServerInfo");
  assert.deepEqual([info.solver, info.locked, info.base_url], [false, true, "https://kono.test"]);
  assert.ok(existsSync(join(dataDir, "kono.db")));

  await server.restart({ args: ["--public-url", "https://other.test"] });
  assert.equal((await api(server, "/api/server", "ServerInfo")).base_url, "https://other.test");
});

test("a switch that the environment sets to false stays off", async (t) => {
  const server = await serve(t, { tables: "unsolved", env: { KONO_NO_SOLVER: "false" } });
  assert.equal((await api(server, "/api/server", "ServerInfo")).solver, true);
});

test("a busy port exits 1 and says what to do", async (t) => {
  const { port } = await serve(t);
  const { code, stdout, stderr } = await run(["--port", `${port}`]);
  assert.deepEqual([code, stdout], [1, ""]);
  assert.ok(stderr.includes(`${port}`) && stderr.includes("--port"), stderr);
});

test("the banner is plain text when it is piped, and SIGINT exits 0", async (t) => {
  const server = await serve(t);
  await server.stop("SIGINT");
  assert.match(server.output(), /^[ -~\n]+$/);
});

test("health exits 0 while the server serves", async (t) => {
  const { port } = await serve(t, { args: ["--password", "open sesame"] });
  assert.equal((await run(["health", "--port", `${port}`])).code, 0);
  assert.equal((await run(["health"], { KONO_PORT: `${port}` })).code, 0);
});

test("a game can be played over IPv6", { skip: !hasIpv6 }, async (t) => {
  const server = await serve(t, { bind: "::1" });
  assert.ok(server.output().includes(`listening on http://[::1]:${server.port}`));
  const game = await startGame(server, {}, { origin: server.url });
  assert.equal(game.black.joined.invite, `${server.url}/r/${game.room}`);
  assert.equal((await play(game, "a1b2")).ply, 1);
});

test("--public-url sets invites and a path prefix, and the root keeps working", async (t) => {
  const server = await serve(t, { args: ["--public-url", "https://kono.test:8443/games/kono/"] });
  for (const prefix of ["/games/kono", ""]) {
    const client = await connect(server, {
      path: `${prefix}/ws`,
      origin: "https://kono.test:8443",
    });
    const { room, invite, reach } = await client.create();
    assert.deepEqual([invite, reach], [`https://kono.test:8443/games/kono/r/${room}`, "anywhere"]);
    for (const path of ["/", `/r/${room}`, `/api/rooms/${room}`, "/healthz"]) {
      assert.equal((await http(server, prefix + path)).status, 200, prefix + path);
    }
  }
  assert.match((await http(server, "/games/kono")).headers.location, /kono\/$/);
  assert.equal((await http(server, "/games/konohealthz")).status, 404);
});
