// Stored games, and records in and out.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BLOCKADE, play, START, startGame } from "../support/game.mjs";
import { api, apiRefuses, exchange, http } from "../support/http.mjs";
import { runProgram, serve, temporaryFolder } from "../support/server.mjs";

const RECORD_LIMIT = 1024 * 1024;
const RECORD = '[Black "Ana"]\n[White "Ben"]\n\n1. b1c2 a4b3\n2. a2b1 b3a2 0-1\n';

const read = (server, body) => api(server, "/api/records", "GameRecord", { body });

test("a game can be fetched while it is played and after it ends", async (t) => {
  const server = await serve(t);
  const game = await startGame(server);
  const id = (await play(game, "b1c2 a4b3")).game;
  const live = await api(server, `/api/games/${id}`, "GameRecord");
  const players = { black: { name: "Ana" }, white: { name: "Ben" } };
  assert.deepEqual(live, {
    id,
    players,
    variant: "standard",
    start: START,
    moves: ["b1c2", "a4b3"],
    result: null,
    date: live.date,
  });
  assert.ok(Math.abs(Date.parse(live.date.replaceAll(".", "-")) - Date.now()) < 2 * 86_400_000);

  const { result } = await play(game, "a2b1 b3a2");
  assert.deepEqual(await api(server, `/api/games/${id}`, "GameRecord"), {
    ...live,
    moves: BLOCKADE.split(" "),
    result,
  });
});

test("nothing about a game reveals its room or a token", async (t) => {
  const server = await serve(t);
  const game = await startGame(server);
  const id = (await play(game, BLOCKADE)).game;
  for (const path of [`/g/${id}`, `/api/games/${id}`, `/api/games/${id}.kono`]) {
    const { status, text, headers } = await http(server, path);
    assert.equal(status, 200);
    for (const secret of [game.room, game.black.joined.token, game.white.joined.token]) {
      assert.ok(!(text + JSON.stringify(headers)).includes(secret), path);
    }
  }
});

test("a record that names no variant takes the one that was asked for", async (t) => {
  const server = await serve(t);
  const variantOf = async (body) =>
    (await api(server, "/api/records?variant=classic", "GameRecord", { body })).variant;
  assert.equal(await variantOf("a1b2"), "classic");
  assert.equal(await variantOf('[Variant "standard"]\na1b2'), "standard");
});

test("a record round-trips with awkward names, a position, a variant and a pass", async (t) => {
  const server = await serve(t);
  const name = 'A "[n]" \\ {아}';
  const game = await startGame(server, {
    name,
    variant: "classic",
    position: "ww.../...../.w.w./bwwwb/bbbbb w",
  });
  await play(game, "a5b4");
  const route = `/api/games/${(await game.white.act("resign")).game}`;
  const { text } = await http(server, `${route}.kono`);
  assert.ok(
    text.includes('[Black "A \\"[n]\\" \\\\ {아}"]') && text.includes('[Result "1-0"]'),
    text,
  );
  assert.match(text, /a5b4.*pass/s);
  assert.deepEqual(await read(server, text), {
    ...(await api(server, route, "GameRecord")),
    id: null,
  });
});

test("kono-engine replays a downloaded record", async (t) => {
  const server = await serve(t);
  const state = await play(await startGame(server), BLOCKADE);
  const file = join(temporaryFolder(), "game.kono");
  writeFileSync(file, (await http(server, `/api/games/${state.game}.kono`)).bytes);
  assert.equal(
    (await runProgram("kono-engine", ["replay", file])).stdout,
    `${state.position}\n0-1\n`,
  );
});

test("a record reads the same however it was typed or saved", async (t) => {
  const server = await serve(t);
  for (const body of [
    RECORD,
    RECORD.replaceAll("\n", "\r\n\r\n"),
    `\ufeff${RECORD}`,
    BLOCKADE,
    `Our game on Sunday\n${BLOCKADE}`,
    "1. B1-C2 {a quiet start} A4–B3, 2. A2-B1, B3–A2",
    "> Moves: 1. b1c2 $1 a4b3 ; e4d3 is safer\n> 2. a2b1 (2. c1d2) 2... b3a2\n\nYours, Ana",
    `[Black "a${"\u0301".repeat(250_000)}${"\u0316".repeat(250_000)}"] ${BLOCKADE}`,
    RECORD.padEnd(RECORD_LIMIT),
  ]) {
    const { moves, result } = await read(server, body);
    assert.deepEqual(
      [moves.join(" "), result],
      [BLOCKADE, { winner: "white", reason: "blockade" }],
    );
  }
});

test("an illegal move is refused by its number and text", async (t) => {
  const server = await serve(t);
  const refusal = (body) => apiRefuses(server, "/api/records", 400, "bad_record", { body });
  assert.match(await refusal("1. b1c2 a4b3 2. c1c3"), /\b[23]\b.*c1c3|c1c3.*\b[23]\b/);
  await refusal(`${BLOCKADE} a1b2`);
  await refusal('[Position "hello"]\n');
  assert.match(await refusal(Buffer.from('[Black "Zoë"] 1. b1c2', "latin1")), /Save it as UTF-8/);
});

test("a refusal gives its cause and values, for a client to word", async (t) => {
  const { text } = await http(await serve(t), "/api/records", { body: "1. a1b2 e4d3 2. c1b2" });
  const { cause, values } = JSON.parse(text);
  assert.deepEqual([cause, values], ["record_move", ["2", "Black", "c1b2", "point_taken", "b2"]]);
});

test("a record over 1 MiB is refused at once, before its body is sent", async (t) => {
  const server = await serve(t);
  const answer = await exchange(
    server,
    `POST /api/records HTTP/1.1\r\nHost: x\r\nContent-Length: ${RECORD_LIMIT + 1}\r\n\r\n`,
  );
  assert.match(answer, /^HTTP\/1.1 413 .*"code":"too_large"/s);
});

test("a client that sends all of an oversized record still gets the refusal", async (t) => {
  await apiRefuses(await serve(t), "/api/records", 413, "too_large", {
    body: RECORD.padEnd(2 * RECORD_LIMIT),
  });
});
