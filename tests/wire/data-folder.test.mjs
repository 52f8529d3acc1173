// The data folder: what is kept in it, backups, and what the server refuses to open.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { enter, play, resume, startGame } from "../support/game.mjs";
import { runProgram, serve, temporaryFolder } from "../support/server.mjs";

// Where SQLite's file format keeps these.
const USER_VERSION_OFFSET = 60;
const HEADER_SIZE = 100;

const tryToServe = (dataDir) =>
  runProgram("kono-server", [
    "--bind",
    "127.0.0.1",
    "--port",
    "0",
    "--no-solver",
    "--data-dir",
    dataDir,
  ]);
const backUp = (dataDir, file) =>
  runProgram("kono-server", ["backup", file, "--data-dir", dataDir]);

test("a backup taken in mid-play restores into a new folder", async (t) => {
  const server = await serve(t);
  const game = await startGame(server);
  const saved = await play(game, "a1b2 a5b4");
  const dataDir = temporaryFolder();
  const backup = await backUp(server.dataDir, join(dataDir, "kono.db"));
  assert.equal(backup.code, 0, backup.stderr);
  await play(game, "e1d2");

  const restored = await resume(await serve(t, { dataDir }), game);
  assert.deepEqual(restored.white.state, saved);
  assert.equal((await play(restored, "e2d3")).ply, 3);
});

test("a backup neither overwrites a file nor invents a database", async (t) => {
  const server = await serve(t);
  const file = join(temporaryFolder(), "notes.txt");
  writeFileSync(file, "precious");
  assert.equal((await backUp(server.dataDir, file)).code, 1);
  assert.equal(readFileSync(file, "utf8"), "precious");

  const empty = temporaryFolder();
  const { code, stderr } = await backUp(empty, join(empty, "copy.db"));
  assert.deepEqual([code, readdirSync(empty)], [1, []]);
  assert.ok(stderr.includes(empty), stderr);
});

const SPOILED = [
  [
    "from a newer version",
    /newer/i,
    (bytes) => bytes.fill(1, USER_VERSION_OFFSET + 2, USER_VERSION_OFFSET + 3),
  ],
  ["that is some other file", /damaged|not a/i, () => Buffer.from("Dear diary. ".repeat(1000))],
  ["that was overwritten", /damaged/i, (bytes) => bytes.fill(0xa5, HEADER_SIZE)],
  ["that was cut short", /damaged/i, (bytes) => bytes.subarray(0, bytes.length / 2)],
];

for (const [what, reason, spoil] of SPOILED) {
  test(`a database ${what} is refused and left untouched`, async (t) => {
    const server = await serve(t);
    await play(await startGame(server), "a1b2");
    await server.stop();
    const file = join(server.dataDir, "kono.db");
    const spoiled = spoil(readFileSync(file));
    writeFileSync(file, spoiled);

    const { code, stdout, stderr } = await tryToServe(server.dataDir);
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, reason);
    assert.ok(stderr.includes(file), stderr);
    assert.ok(readFileSync(file).equals(spoiled));
  });
}

test("a data folder that another server is using is refused", async (t) => {
  const server = await serve(t);
  const game = await startGame(server);
  const { code, stderr } = await tryToServe(server.dataDir);
  assert.equal(code, 1);
  assert.match(stderr, /another/i);
  assert.ok(stderr.includes(server.dataDir), stderr);
  assert.equal((await play(game, "a1b2")).ply, 1);
});

test("a data folder that cannot be made is named in the refusal", async () => {
  const file = join(temporaryFolder(), "file");
  writeFileSync(file, "");
  const { code, stderr } = await tryToServe(join(file, "data"));
  assert.equal(code, 1);
  assert.ok(stderr.includes(file), stderr);
});

test("the default data folder is XDG's, private, and the only place written", async (t) => {
  const home = temporaryFolder();
  const args = ["--bind", "127.0.0.1", "--port", "0"];
  for (const [xdg, folder] of [
    ["", ".local/share/kono"],
    [join(home, "my data"), "my data/kono"],
  ]) {
    const server = await serve(t, {
      bare: true,
      args,
      cwd: home,
      env: { HOME: home, XDG_DATA_HOME: xdg },
    });
    await startGame(server);
    assert.ok(existsSync(join(home, folder, "kono.db")));
    assert.equal(statSync(join(home, folder)).mode & 0o007, 0);
  }
  assert.deepEqual(readdirSync(home).sort(), [".local", "my data"]);
});

test("tokens and keys reach neither the disk, nor the log, nor another player", async (t) => {
  const server = await serve(t, { args: ["--log-level", "debug", "--full-sync"] });
  const key = randomBytes(16).toString("hex");
  const game = await startGame(server, { key });
  const { token } = game.black.joined;
  await enter(server, game.room, { token });
  await play(game, "a1b2");
  await server.kill();

  const files = readdirSync(server.dataDir).map((name) => readFileSync(join(server.dataDir, name)));
  const exposed = Buffer.concat([
    ...files,
    Buffer.from(server.log() + server.output() + game.white.transcript.join()),
  ]);
  assert.ok(exposed.includes("Ana"));
  for (const secret of [token, key, Buffer.from(key, "hex")]) assert.ok(!exposed.includes(secret));
});
