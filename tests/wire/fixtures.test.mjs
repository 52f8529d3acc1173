// What earlier versions stored must open whole. The files in fixtures/ are never changed: a new format adds its own.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { device, gamesOf } from "../support/device.mjs";
import { enter } from "../support/game.mjs";
import { api, http } from "../support/http.mjs";
import { ROOT, runProgram, serve, temporaryFolder } from "../support/server.mjs";

const fixture = (name) => join(ROOT, "tests/wire/fixtures", name);
const assertHolds = (actual, expected) => assert.deepEqual({ ...actual, ...expected }, actual);

// It holds a finished game, its rematch with clocks and chat, an open offer, a pass, a bot, and an unfolded journal.
test("a database of format 1 gives back every seat, game and clock", async (t) => {
  const { finished, seats } = JSON.parse(readFileSync(fixture("v1.json"), "utf8"));
  const dataDir = temporaryFolder();
  copyFileSync(fixture("v1.db"), join(dataDir, "kono.db"));
  const server = await serve(t, { dataDir });

  const watcher = await enter(server, seats[0].joined.room, { watch: true });
  assert.deepEqual(watcher.state.clock, { ...seats[0].clock, running: null });
  for (const { token, joined, state } of seats) {
    const player = await enter(server, joined.room, { token });
    const chat = joined.chat.map((line, index) => ({ ...line, line: index + 1 }));
    assertHolds(player.joined, { ...joined, chat });
    assertHolds(player.state, state);
  }
  const record = (await http(server, `/api/games/${finished}.kono`)).text;
  assert.equal(record.replace(/^\[(Site|TimeControl) .*\n/gm, ""), readFileSync(fixture("v1.kono"), "utf8"));
});

// The server was killed after a game, its rematch and three plies, so all of them are only in the write-ahead log.
test("a database of format 1 left by kill -9 opens whole, and its seats can be adopted", async (t) => {
  const { room, token, games } = JSON.parse(readFileSync(fixture("v1-killed.json"), "utf8"));
  const dataDir = temporaryFolder();
  for (const end of ["", "-wal"]) copyFileSync(fixture(`v1-killed.db${end}`), join(dataDir, `kono.db${end}`));
  const server = await serve(t, { dataDir });

  const ana = await device(server);
  assert.equal((await ana.request({ type: "adopt", room, token })).type, "ok");
  const entries = (await gamesOf(server, ana)).map(({ id, side, my_turn }) => [id, side, my_turn]);
  assert.deepEqual(entries, [
    [games[1], "white", true],
    [games[0], "black", false],
  ]);
  assert.deepEqual((await ana.join(room)).moves, ["a1b2", "a5b4", "e1d2"]);
});

// It holds a standing offer, a chat line with a key, a second token for White, and a parked clock.
test("a database of format 2 gives back what that format added", async (t) => {
  const { room, token, line, chat } = JSON.parse(readFileSync(fixture("v2.json"), "utf8"));
  const dataDir = temporaryFolder();
  copyFileSync(fixture("v2.db"), join(dataDir, "kono.db"));
  const server = await serve(t, { dataDir });

  const { state } = await enter(server, room, { watch: true });
  assert.deepEqual([state.offer, state.clock.running], [{ kind: "draw", by: "black", standing: true }, null]);
  const ben = await enter(server, room, { token });
  assert.equal(ben.joined.side, "white");
  assert.equal((await ben.request(line)).type, "ok");
  assert.deepEqual((await enter(server, room)).joined.chat, chat);
});

// It holds two players, a device that was signed out, a slow game, and a club whose event has one result.
test("a database of format 3 gives back players, deadlines and clubs", async (t) => {
  const { key, signedOut, player, token, room, club } = JSON.parse(readFileSync(fixture("v3.json"), "utf8"));
  const dataDir = temporaryFolder();
  copyFileSync(fixture("v3.db"), join(dataDir, "kono.db"));
  const server = await serve(t, { dataDir });

  const ana = await device(server, undefined, key);
  assertHolds(ana.me, { player, name: "Ana" });
  await (await connect(server)).refused({ type: "hello", key: signedOut }, "signed_out");
  const [slow] = await gamesOf(server, ana, "waiting=1");
  assert.deepEqual([slow.room, slow.per_move_ms, slow.move_left_ms > 0], [room, 604_800_000, true]);
  assert.deepEqual((await enter(server, room, { token })).joined.moves, ["a1b2", "a5b4"]);
  const { event, chat } = await ana.request({ type: "club_join", club });
  assertHolds(event.standings[0], { player, points: 1, games: 1 });
  assert.equal(chat[0].text, "안녕");
});

// The host deleted a player who had an invite, a challenge and a game under way.
test("in a database of format 3, nothing goes on waiting for a deleted player", async (t) => {
  const { key, rooms } = JSON.parse(readFileSync(fixture("v3-deleted.json"), "utf8"));
  const dataDir = temporaryFolder();
  copyFileSync(fixture("v3-deleted.db"), join(dataDir, "kono.db"));
  const server = await serve(t, { dataDir });

  const ana = await device(server, undefined, key);
  assert.deepEqual(await gamesOf(server, ana, "open=1"), []);
  for (const room of rooms) {
    await ana.join(room);
    assert.equal(ana.state.result.reason, "aborted");
  }
});

// It holds a league with a ruling and a journalled move, an alias, and a game for two at one device.
test("a database of format 4 gives back a league", async (t) => {
  const stored = JSON.parse(readFileSync(fixture("v4.json"), "utf8"));
  const dataDir = temporaryFolder();
  copyFileSync(fixture("v4.db"), join(dataDir, "kono.db"));
  const server = await serve(t, { dataDir });

  const ben = await device(server, undefined, stored.ben);
  const { event, members, chat } = await ben.request({ type: "club_join", club: stored.club });
  assertHolds(event, { name: "Winter", per_move_ms: 604_800_000 });
  assertHolds(members[1], { name: "Benny", ready: true });
  assert.deepEqual([event.standings[0].points, chat[0].news], [0.5, "ruled_draw"]);
  const { room } = (await gamesOf(server, ben, "waiting=1")).find(({ opponent }) => opponent.name === "Ana");
  assert.deepEqual((await ben.join(room)).moves, ["a1b2"]);
  const ana = await device(server, undefined, stored.ana);
  assert.equal((await ana.join(stored.both, { both: true })).side, "white");
});

test("a record of format 1 is read by the server and the engine", async (t) => {
  const body = readFileSync(fixture("v1.kono"));
  const game = await api(await serve(t), "/api/records", "GameRecord", { body });
  assert.equal(game.players.black.name, 'Ana "[안나]" \\');
  assert.deepEqual(game.moves, ["b1c2", "a4b3", "a2b1", "b3a2"]);
  assert.deepEqual(game.result, { winner: "white", reason: "blockade" });
  const replay = await runProgram("kono-engine", ["replay", fixture("v1.kono")]);
  assert.equal(replay.stdout, "wwwww/....w/...../w.b.b/bbbbb b\n0-1\n");
});
