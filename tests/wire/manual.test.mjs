// docs/protocol.md and its example client say what the server does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { BLOCKADE, play, safeMove, seededRandom, startGame } from "../support/game.mjs";
import { api } from "../support/http.mjs";
import { messageTypes, schema } from "../support/schema.mjs";
import { ROOT, runProgram, serve, startProgram } from "../support/server.mjs";

const EXAMPLE = join(ROOT, "docs/examples/random-player.mjs");
const manual = readFileSync(join(ROOT, "docs/protocol.md"), "utf8");
const codeBlock = (language) => manual.split(`\`\`\`${language}\n`)[1].split("```")[0];

test("the manual names every message type, error code and reason", () => {
  const { ErrorCode, Reason } = schema.definitions;
  const types = ["ClientMessage", "ServerMessage"].flatMap((family) => [
    ...messageTypes(family).keys(),
  ]);
  for (const word of [...types, ...ErrorCode.enum, ...Reason.enum])
    assert.ok(manual.includes(`\`${word}\``), word);
});

test("the manual's state and record are real", async (t) => {
  const server = await serve(t);
  const shown = JSON.parse(codeBlock("json"));
  const state = await play(
    await startGame(server, { clock: { initial_ms: 300_000, increment_ms: 0 } }),
    "a1b2",
  );
  assert.deepEqual({ ...state, room: shown.room, game: shown.game }, shown);
  const { moves } = await api(server, "/api/records", "GameRecord", { body: codeBlock("kono") });
  assert.equal(moves.join(" "), BLOCKADE);
});

test("the example client plays a game through a crash of the server", async (t) => {
  const server = await serve(t);
  const random = seededRandom(1);
  async function playFiveMoves(ana) {
    for (let i = 0; i < 5; i++) {
      await ana.move(safeMove(ana.state, random));
      await ana.until(({ ply }) => ply % 2 === 0);
    }
  }

  // Nobody can win a classic game this soon.
  const ana = await connect(server);
  const { invite, room, token } = await ana.create({ variant: "classic" });
  const example = startProgram(process.execPath, [EXAMPLE, invite]);
  t.after(() => example.child.kill());
  await ana.until(({ status }) => status === "playing");
  await playFiveMoves(ana);
  await server.kill();
  await server.restart();

  const back = await connect(server);
  await back.join(room, { token });
  await playFiveMoves(back);
  await back.act("resign");
  const { code, stdout } = await example.finish();
  assert.deepEqual([code, stdout], [0, "white wins: resignation\n"]);
});

test("the example client reports a room that does not exist", async (t) => {
  const server = await serve(t);
  const { code, stderr } = await runProgram(process.execPath, [EXAMPLE, `${server.url}/r/ZZZZZZ`]);
  assert.equal(code, 1);
  assert.match(stderr, /room|game/);
});
