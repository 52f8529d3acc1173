// The data folder: what is kept in it, backups, and what the server refuses to open.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import {
  chmodSync,
  chownSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { needsMounts, onSmallDisk } from "../support/disk.mjs";
import { enter, play, resume, startGame } from "../support/game.mjs";
import { http } from "../support/http.mjs";
import { runProgram, serve, temporaryFolder } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";

// Where SQLite's file format keeps these.
const USER_VERSION_OFFSET = 60;
const HEADER_SIZE = 100;

const tryToServe = (dataDir, options) =>
  runProgram(
    "kono-server",
    ["--bind", "127.0.0.1", "--port", "0", "--no-solver", "--data-dir", dataDir],
    options,
  );
const backUp = (dataDir, file, options) =>
  runProgram("kono-server", ["backup", file, "--data-dir", dataDir], options);
const health = async (server) => (await http(server, "/healthz")).status;
const recovery = (server) =>
  poll(async () => (await health(server)) === 200, "the server to be well again");
const contents = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]);

/** A server with a game two moves old, and the path of its database. */
async function midGame(t, options) {
  const server = await serve(t, options);
  const game = await startGame(server);
  const state = await play(game, "a1b2 a5b4");
  return { server, game, state, file: join(server.dataDir, "kono.db") };
}

async function assertOutlivesCrash(server, game, state) {
  await server.kill();
  await server.restart();
  assert.deepEqual((await resume(server, game)).white.state, state);
}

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

test("what the server writes is its owner's alone, also in an open folder and if it was not before", async (t) => {
  const dataDir = temporaryFolder();
  chmodSync(dataDir, 0o755);
  const { server } = await midGame(t, { dataDir });
  const shared = () => readdirSync(dataDir).filter((name) => statSync(join(dataDir, name)).mode & 0o077);
  assert.deepEqual(shared(), []);

  await server.kill();
  writeFileSync(join(dataDir, "notes.txt"), "someone else's");
  for (const name of readdirSync(dataDir)) chmodSync(join(dataDir, name), 0o644);
  await server.restart();
  assert.deepEqual(shared(), ["notes.txt"]);
});

test("tokens and keys reach neither the disk, nor the log, nor another player", async (t) => {
  const server = await serve(t, { args: ["--log-level", "debug"] });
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

const DISTURBANCES = {
  "the database is deleted": (file) => rmSync(file),
  "the database is renamed": (file) => renameSync(file, `${file}.old`),
  "the log is deleted": (file) => rmSync(`${file}-wal`),
  "the folder is deleted": (file) => rmSync(dirname(file), { recursive: true }),
  "the folder is renamed": (file) => renameSync(dirname(file), join(temporaryFolder(), "old")),
  "the folder is replaced by a copy": (file) => {
    const old = join(temporaryFolder(), "old");
    renameSync(dirname(file), old);
    execFileSync("cp", ["-R", old, dirname(file)]);
  },
};

for (const [what, disturb] of Object.entries(DISTURBANCES)) {
  test(`if ${what} in mid-play, the games are written back`, async (t) => {
    const { server, game, file } = await midGame(t);
    disturb(file);
    const state = await play(game, "e1d2 e5d4");
    await server.logged(/written back/);
    assert.equal(server.log().match(/written back/g).length, 1);
    assert.match((await tryToServe(server.dataDir)).stderr, /in use by another/);
    await assertOutlivesCrash(server, game, state);
  });
}

test("a database deleted under an idle server is written back when it stops", async (t) => {
  const { server, game, state } = await midGame(t);
  rmSync(server.dataDir, { recursive: true });
  await server.stop();
  assert.match(server.log(), /written back[^]*Every game is stored/);
  await server.restart();
  assert.deepEqual((await resume(server, game)).white.state, state);
});

test("a database that is a symbolic link is not taken for a moved one", async (t) => {
  const dataDir = temporaryFolder();
  const target = join(temporaryFolder(), "games.db");
  writeFileSync(target, "");
  symlinkSync(target, join(dataDir, "kono.db"));
  const { server, game, state } = await midGame(t, { dataDir });
  await assertOutlivesCrash(server, game, state);
  assert.doesNotMatch(server.log(), /written back/);
});

test("a file moved over the database in mid-play is kept, and so are the games", async (t) => {
  const { server, game, file } = await midGame(t);
  writeFileSync(`${file}.new`, "precious");
  renameSync(`${file}.new`, file);
  const state = await play(game, "e1d2");
  await server.logged(/kono\.db\.found-1/);
  assert.equal(readFileSync(`${file}.found-1`, "utf8"), "precious");
  await assertOutlivesCrash(server, game, state);
});

test("games that cannot be written back are paused until they can", async (t) => {
  const { server, game } = await midGame(t);
  rmSync(server.dataDir, { recursive: true });
  writeFileSync(server.dataDir, "in the way");
  await game.black.refused({ type: "move", move: "e1d2" }, "unavailable");
  assert.equal(await health(server), 503);
  await server.logged(/cannot be written back.*(Not a directory|File exists).*only in this process/);

  rmSync(server.dataDir);
  await recovery(server);
  await game.black.drain();
  await assertOutlivesCrash(server, game, await play(game, "e1d2"));
});

const OVERWRITINGS = {
  "by a backup": (file, backup) => copyFileSync(backup, file),
  "with nothing": (file) => truncateSync(file),
  "in part": (file) => truncateSync(file, statSync(file).size / 2),
};

for (const [how, overwrite] of Object.entries(OVERWRITINGS)) {
  test(`a database overwritten ${how} in mid-play takes no move, and is not called stored`, async (t) => {
    const { server, game, file } = await midGame(t);
    const backup = join(temporaryFolder(), "backup.db");
    await backUp(server.dataDir, backup);
    await server.restart();
    const { black } = await resume(server, game);
    overwrite(file, backup);
    const overwritten = readFileSync(file);

    black.send({ type: "move", move: "e1d2" });
    await poll(async () => (await health(server)) === 503, "the server to notice");
    assert.equal(black.state.ply, 2);
    await assert.rejects(server.stop(), /"code":1/);
    assert.match(server.log(), /overwritten while in use/);
    assert.doesNotMatch(server.log().split("overwritten")[1], /Every game is stored/);
    assert.ok(readFileSync(file).equals(overwritten));
  });
}

test("a log that is emptied in mid-play loses no move that is acknowledged afterwards", async (t) => {
  const { server, game, file } = await midGame(t);
  truncateSync(`${file}-wal`);
  await assertOutlivesCrash(server, game, await play(game, "e1d2"));
});

const ORPHANINGS = {
  "is missing": (file) => rmSync(file),
  "is empty": (file) => truncateSync(file),
  "is not the database that wrote it": (file, backup) => copyFileSync(backup, file),
};

for (const [what, orphan] of Object.entries(ORPHANINGS)) {
  test(`a log is left untouched if the database beside it ${what}`, async (t) => {
    const { server, game, state, file } = await midGame(t);
    const backup = join(temporaryFolder(), "backup.db");
    await backUp(server.dataDir, backup);
    await server.kill();
    const original = readFileSync(file);
    orphan(file, backup);
    const before = contents(server.dataDir);

    for (const { code, stderr } of [
      await tryToServe(server.dataDir),
      await backUp(server.dataDir, `${backup}.2`),
    ]) {
      assert.equal(code, 1);
      assert.ok(stderr.includes(`${file} ${what}`) && stderr.includes(`${file}-wal`), stderr);
    }
    assert.deepEqual(contents(server.dataDir), before);
    writeFileSync(file, original);
    await assertOutlivesCrash(server, game, state);
  });
}

// Permissions do not bind root, so as root these tests run the server as another user.
const IS_ROOT = process.getuid() === 0;
const NOBODY = 65534;
const UNPRIVILEGED = {
  launcher: IS_ROOT ? ["setpriv", `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"] : [],
};

function unprivilegedFolder() {
  const folder = temporaryFolder();
  if (IS_ROOT) chownSync(folder, NOBODY, NOBODY);
  return folder;
}

const midUnprivilegedGame = (t, dataDir = unprivilegedFolder()) =>
  midGame(t, { ...UNPRIVILEGED, dataDir });

function followAdvice(stderr) {
  const [command, ...args] = /(chmod|chown) -R .*/.exec(stderr)[0].split(" ");
  execFileSync(command, args);
}

for (const [name, mode, problem] of [
  ["kono.db", 0o444, "is read-only"],
  ["kono.db-wal", 0o444, "is read-only"],
  ["kono.db-shm", 0o444, "is read-only"],
  ["kono.db", 0o000, "cannot be read"],
  ["", 0o500, "is read-only"],
  ["", 0o000, "cannot be read"],
]) {
  test(`if ${name || "the folder"} ${problem}, the server says so, and its advice works`, async (t) => {
    const { server, game, state } = await midUnprivilegedGame(t);
    await server.kill();
    const path = join(server.dataDir, name);
    chmodSync(path, mode);

    const { code, stderr } = await tryToServe(server.dataDir, UNPRIVILEGED);
    const copy = join(unprivilegedFolder(), "copy.db");
    const backup = await backUp(server.dataDir, copy, UNPRIVILEGED);
    followAdvice(stderr);
    assert.equal(code, 1);
    assert.ok(stderr.includes(`${path} ${problem}`), stderr);
    assert.equal(backup.stderr, mode === 0 ? stderr : "");
    await assertOutlivesCrash(server, game, state);
  });
}

test("a closed folder above the data folder is named", async () => {
  const above = unprivilegedFolder();
  const dataDir = join(above, "share/kono");
  mkdirSync(dataDir, { recursive: true });
  chmodSync(above, 0);
  const runs = [
    await tryToServe(dataDir, UNPRIVILEGED),
    await backUp(dataDir, join(unprivilegedFolder(), "copy.db"), UNPRIVILEGED),
  ];
  chmodSync(above, 0o700);
  for (const { stderr } of runs) assert.ok(stderr.includes(`${above} cannot be read`), stderr);
});

test("another user's files are called that", { skip: !IS_ROOT }, async (t) => {
  const { server, game, state } = await midGame(t, { dataDir: unprivilegedFolder() });
  await server.stop();
  const { stderr } = await tryToServe(server.dataDir, UNPRIVILEGED);
  assert.match(stderr, /belongs to user root/);
  followAdvice(stderr);
  const theirs = await serve(t, { ...UNPRIVILEGED, dataDir: server.dataDir });
  assert.deepEqual((await resume(theirs, game)).white.state, state);
});

test("a folder closed in mid-play pauses the games until it is opened", async (t) => {
  const { server, game } = await midUnprivilegedGame(t);
  chmodSync(server.dataDir, 0);
  await game.black.refused({ type: "move", move: "e1d2" }, "unavailable");
  await server.logged(/cannot be read.*\n/);
  followAdvice(server.log());
  await recovery(server);
  await game.black.drain();
  await assertOutlivesCrash(server, game, await play(game, "e1d2"));
});

test("a full disk is called that at start, and by a backup", needsMounts, async (t) => {
  const { server } = await midGame(t);
  const folder = temporaryFolder();
  for (const freeKiB of [0, 4, 16, 40]) {
    const disk = onSmallDisk(folder, 1024 - freeKiB);
    for (const { code, stderr } of [
      await tryToServe(folder, disk),
      await backUp(server.dataDir, join(folder, "copy.db"), disk),
    ]) {
      assert.equal(code, 1);
      assert.match(stderr, /the disk is full/);
    }
  }
});

test("games are written back to a full disk once it has space", needsMounts, async (t) => {
  const dataDir = temporaryFolder();
  const { server, game } = await midGame(t, { dataDir, ...onSmallDisk(dataDir, 0) });
  const inside = (name) => join(`/proc/${server.pid}/root`, dataDir, name);
  assert.throws(() => writeFileSync(inside("filler"), Buffer.alloc(1 << 20)), /ENOSPC/);
  rmSync(inside("kono.db"));
  await game.black.refused({ type: "move", move: "e1d2" }, "unavailable");
  await server.logged(/cannot be written back.*the disk is full/);

  rmSync(inside("filler"));
  await recovery(server);
  await game.black.drain();
  assert.equal((await play(game, "e1d2")).ply, 3);
  assert.ok(existsSync(inside("kono.db")));
});
