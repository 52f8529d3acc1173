// What the hosting tests share: running a command, and checks that hold however Kono is installed.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";

import { BLOCKADE, play, START, startGame } from "../support/game.mjs";
import { query } from "../support/http.mjs";
import { ROOT, startProgram } from "../support/server.mjs";

/** Long enough to build the whole project on a loaded machine. */
export const BUILD_PATIENCE_MS = 3_600_000;

export const readProjectFile = (path) => readFileSync(join(ROOT, path), "utf8");

/** Starts any command, which is looked for on the PATH. */
export const start = (command, options) => startProgram("/usr/bin/env", command, options);

/** Runs a command that must succeed, and gives its standard output. */
export async function succeed(command, options) {
  const { code, stdout, stderr } = await start(command, options).finish(BUILD_PATIENCE_MS);
  assert.equal(code, 0, `${command.join(" ")}\n${stdout}\n${stderr}`);
  return stdout;
}

/** For programs that cannot pick a port themselves, or must be told it in advance. */
export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** The URL of a starting server, which is killed if it outlasts the test `t`. */
export async function listening(t, run) {
  t.after(() => run.child.kill("SIGKILL"));
  const [, port] = await run.printed(
    /listening on http:\/\/\S+:(\d+)\D/,
    "stdout",
    BUILD_PATIENCE_MS,
  );
  return `http://127.0.0.1:${port}`;
}

/** Loads the page and plays a whole game. Gives the game's ID. */
export async function assertServesAGame(url) {
  assert.match(await (await fetch(url)).text(), /<script/);
  const game = await startGame(url);
  const state = await play(game, BLOCKADE);
  assert.deepEqual(state.result, { winner: "white", reason: "blockade" });
  await Promise.all([game.black.close(), game.white.close()]);
  return state.game;
}

/** A server that had to solve would answer the first request with 503. */
export async function assertHasBothTables(url) {
  for (const variant of ["standard", "classic"]) {
    const response = await fetch(url + query("/api/analysis", { position: START, variant }));
    const body = await response.json();
    assert.equal(body.value, "draw", JSON.stringify(body));
  }
}
