// The pages, their assets, and what the server says of itself.
import assert from "node:assert/strict";
import { test } from "node:test";
import { brotliDecompressSync, gunzipSync } from "node:zlib";

import { connect } from "../support/client.mjs";
import { BLOCKADE, play, startGame } from "../support/game.mjs";
import { api, apiRefuses, http } from "../support/http.mjs";
import { serve } from "../support/server.mjs";

/** The path of the page's script, as a browser at `path` would resolve it. */
async function scriptOf(server, path) {
  const { text } = await http(server, path);
  const base = new URL(/<base href="([^"]*)"/.exec(text)[1], server.url + path);
  return new URL(/<script[^>]* src="([^"]*)"/.exec(text)[1], base).pathname;
}

test("every page is the client, and finds its script from any depth", async (t) => {
  const server = await serve(t);
  const { room, black } = await startGame(server);
  const script = await scriptOf(server, "/");
  for (const path of [
    "/?from=chat",
    `/r/${room}`,
    `/g/${black.state.game}`,
    "/analysis",
    "/learn",
    "/puzzles",
    "/rules",
  ]) {
    const { status, headers } = await http(server, path);
    assert.deepEqual([status, headers["content-type"]], [200, "text/html; charset=utf-8"], path);
    assert.equal(await scriptOf(server, path), script);
  }
});

test("an unknown room, game or page is a 404 that still shows the client", async (t) => {
  const server = await serve(t);
  for (const path of ["/r/ZZZZZZ", "/g/zzzzzzzzzzzz", "/no/such/page/"]) {
    assert.equal((await http(server, path)).status, 404);
    assert.equal(await scriptOf(server, path), await scriptOf(server, "/"));
  }
});

test("a link opens whatever a chat app has left on its end", async (t) => {
  const server = await serve(t);
  const { room, black } = await startGame(server);
  for (const link of [`/r/${room}`, `/g/${black.state.game}`]) {
    for (const end of [".", ")", ",", "!", ").", "/", "%20", "%", '"', "]", encodeURI("에서")]) {
      const { status, text } = await http(server, link + end);
      assert.deepEqual([status, text.includes("Ana vs Ben")], [200, true], link + end);
    }
    assert.equal(await scriptOf(server, `${link}/`), await scriptOf(server, "/"));
    assert.equal((await http(server, `${link}2`)).status, 404);
  }
});

test("an invite's preview names the host as text, and opening it takes no seat", async (t) => {
  const server = await serve(t);
  const ana = await connect(server);
  const { room } = await ana.create({ name: 'Ana"><script>&' });
  const { text } = await http(server, `/r/${room}`);
  assert.match(
    text,
    /<meta property="og:(title|description)" content="[^"<]*Ana&(quot|#34);&gt;&lt;script&gt;&amp;/,
  );
  assert.equal((await api(server, `/api/rooms/${room}`, "RoomSummary")).status, "waiting");
  assert.deepEqual(await ana.drain(), []);
});

test("the Host header cannot put markup or policy into a page", async (t) => {
  const server = await serve(t);
  const { text, headers } = await http(server, "/", { headers: { host: 'x"><b>; script-src *' } });
  assert.ok(!text.includes("<b>"));
  assert.ok(!headers["content-security-policy"]?.includes("*"));
});

test("pages carry the security headers", async (t) => {
  const server = await serve(t);
  const { headers } = await http(server, "/");
  const policy = headers["content-security-policy"].split("; ");
  for (const rule of [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "frame-ancestors 'none'",
  ]) {
    assert.ok(policy.includes(rule), rule);
  }
  assert.equal(headers["x-content-type-options"], "nosniff");
  assert.match(headers["referrer-policy"], /no-referrer|same-origin/);
  assert.match(headers["cache-control"], /no-cache|no-store/);
});

test("assets are cached for good, and compressed as the client allows", async (t) => {
  const server = await serve(t);
  const script = await scriptOf(server, "/");
  const plain = await http(server, script);
  assert.match(plain.headers["content-type"], /javascript/);
  assert.match(plain.headers["cache-control"], /immutable/);
  assert.equal(plain.headers["content-encoding"], undefined);
  for (const [accepted, chosen, decode] of [
    ["gzip, deflate", "gzip", gunzipSync],
    ["gzip, deflate, br", "br", brotliDecompressSync],
    ["gzip, br;q=0", "gzip", gunzipSync],
  ]) {
    const { headers, bytes } = await http(server, script, {
      headers: { "accept-encoding": accepted },
    });
    assert.equal(headers["content-encoding"], chosen);
    assert.match(headers.vary, /accept-encoding/i);
    assert.ok(decode(bytes).equals(plain.bytes));
  }
});

test("no path leads out of the bundle", async (t) => {
  const server = await serve(t, { cwd: "/" });
  for (const path of [
    "/assets/missing.js",
    "/kono.db",
    `${server.dataDir}/kono.db`,
    `/assets/../..${server.dataDir}/kono.db`,
  ]) {
    assert.equal((await http(server, path)).status, 404, path);
  }
});

test("the server describes itself", async (t) => {
  const server = await serve(t);
  const { version, ...info } = await api(server, "/api/server", "ServerInfo");
  assert.match(version, /^\d+\.\d+\.\d+/);
  assert.deepEqual(info, {
    protocol: 1,
    solver: false,
    locked: false,
    base_url: server.url,
    reach: "this_machine",
  });
});

test("errors under /api/ are JSON", async (t) => {
  const server = await serve(t);
  await apiRefuses(server, "/api/rooms/ZZZZZZ", 404, "no_such_room");
  await apiRefuses(server, "/api/games/zzzzzzzzzzzz", 404, "no_such_game");
  await apiRefuses(server, "/api/games/zzzzzzzzzzzz.kono", 404, "no_such_game");
  await apiRefuses(server, "/api/nothing", 404, "not_found");
});

test("metrics count connections, rooms, moves, errors and latency", async (t) => {
  const server = await serve(t);
  const game = await startGame(server);
  await game.white.refused({ type: "move", move: "a5b4" }, "not_your_turn");
  await play(game, BLOCKADE);
  const { text, headers } = await http(server, "/metrics");
  assert.match(headers["content-type"], /^text\/plain/);
  for (const line of text.trimEnd().split("\n"))
    assert.match(line, /^(# (HELP|TYPE) \w+ .+|\w+(\{.*\})? [\d.e+-]+)$/);
  for (const sample of [
    /^kono_connections [23]$/m,
    /^kono_rooms\w* 1$/m,
    /^kono_moves_total 4$/m,
    /^kono_errors_total\{code="not_your_turn"\} 1$/m,
    /^kono_move_\w+_seconds_count 4$/m,
  ]) {
    assert.match(text, sample);
  }
  assert.ok(!text.includes(game.room));
});
