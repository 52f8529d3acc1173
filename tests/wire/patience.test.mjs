// Whatever takes tens of real seconds. These tests run side by side, so the file takes a minute.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { describe, it } from "node:test";
import { setTimeout as pause } from "node:timers/promises";

import { connect } from "../support/client.mjs";
import { enter, play, startGame } from "../support/game.mjs";
import { exchange } from "../support/http.mjs";
import { serve } from "../support/server.mjs";

const PATIENCE_MS = 180_000;
const ABANDONMENT_MS = 60_000;
const linuxOnly = { skip: process.platform !== "linux" };

async function clockedGame(server, initial_ms) {
  const game = await startGame(server, { clock: { initial_ms, increment_ms: 0 } });
  await play(game, "a1b2 a5b4");
  return game;
}

/** A game with clocks that white has left for long enough. */
async function abandonedGame(server) {
  const game = await clockedGame(server, 300_000);
  await play(game, "e1d2");
  const left = performance.now();
  await game.white.drop();
  const { claims } = await game.black.until((state) => state.claims, PATIENCE_MS);
  assert.ok(performance.now() - left >= ABANDONMENT_MS - 1000);
  assert.deepEqual([claims.black.sort(), claims.white], [["draw", "win"], undefined]);
  return game;
}

describe("in time", { concurrency: true }, () => {
  for (const [result, winner] of [
    ["win", "black"],
    ["draw", null],
  ]) {
    it(`a player may claim a ${result} against an opponent who left a minute ago`, async (t) => {
      const { black } = await abandonedGame(await serve(t));
      assert.deepEqual((await black.act("claim", { result })).result, {
        winner,
        reason: "abandonment",
      });
    });
  }

  it("the claim goes when the opponent returns", async (t) => {
    const server = await serve(t);
    const { room, black, white } = await abandonedGame(server);
    await enter(server, room, { token: white.joined.token });
    await black.until(({ claims }) => !claims);
    await black.refused({ type: "claim", result: "win" }, "not_allowed");
  });

  it("without clocks, a minute's absence gives no claim", async (t) => {
    const server = await serve(t);
    const game = await startGame(server);
    await play(game, "a1b2 a5b4 e1d2");
    await game.white.drop();
    await abandonedGame(server);
    await game.black.refused({ type: "claim", result: "win" }, "not_allowed");
  });

  it("a dead link is noticed, while a quiet one that answers pings stays", async (t) => {
    const server = await serve(t);
    const black = await connect(server);
    const { room } = await black.create();
    const white = await enter(server, room, {}, { autoPong: false });
    await black.until(({ players }) => players.white?.online === false, PATIENCE_MS);
    await white.closed();
    assert.equal((await black.move("a1b2")).players.black.online, true);
  });

  for (const [what, bytes] of [
    ["says nothing", ""],
    ["never finishes its handshake", "GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: webs"],
    [
      "never sends its body",
      "POST /api/records HTTP/1.1\r\nHost: x\r\nContent-Length: 100\r\n\r\na1b2",
    ],
  ]) {
    it(`a connection that ${what} is closed`, async (t) => {
      assert.match(await exchange(await serve(t), bytes), /^($|HTTP\/1.1 408)/);
    });
  }

  it("time in which the host slept is charged to nobody", async (t) => {
    const server = await serve(t);
    const game = await clockedGame(server, 12_000);
    process.kill(server.pid, "SIGSTOP");
    await pause(15_000);
    process.kill(server.pid, "SIGCONT");
    assert.equal((await play(game, "e1d2")).status, "playing");
  });

  it("time in which the host could not write is charged to nobody", linuxOnly, async (t) => {
    const server = await serve(t);
    const game = await clockedGame(server, 12_000);
    execFileSync("prlimit", ["--pid", `${server.pid}`, "--fsize=0:"]);
    await game.black.refused({ type: "move", move: "e1d2" }, "unavailable");
    await pause(15_000);
    execFileSync("prlimit", ["--pid", `${server.pid}`, "--fsize=unlimited:"]);
    assert.equal((await play(game, "e1d2")).status, "playing");
  });
});
