// Backups that the server takes by itself, and putting one back.
import assert from "node:assert/strict";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";

import { ask } from "../support/club.mjs";
import { again, device, gamesOf, seat } from "../support/device.mjs";
import { play, resume, startGame } from "../support/game.mjs";
import { hostOf } from "../support/host.mjs";
import { ROOT, runProgram, serve, temporaryFolder } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";

const DAY_S = 86_400;
const run = (task, file, dataDir) => runProgram("kono-server", [task, file, "--data-dir", dataDir]);
const backupsIn = (folder) => (existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".db")).sort() : []);

describe("backups", { concurrency: true }, () => {
  it("one is taken by itself, is private, and replaces those that are over a week old", async (t) => {
    const folder = temporaryFolder();
    for (const [name, days] of [["auto-a.db", 8], ["auto-b.db", 6], ["mine.db", 30]]) {
      writeFileSync(join(folder, name), "");
      const time = Date.now() / 1000 - days * DAY_S;
      utimesSync(join(folder, name), time, time);
    }
    const server = await serve(t);
    const game = await startGame(server);
    await server.restart({ args: ["--backup-dir", folder] });
    await poll(() => !existsSync(join(folder, "auto-a.db")), "the oldest to be dropped");
    const [taken, ...kept] = backupsIn(folder);
    assert.deepEqual(kept, ["auto-b.db", "mine.db"]);
    assert.equal(statSync(join(folder, taken)).mode & 0o077, 0);

    const dataDir = join(temporaryFolder(), "new");
    assert.equal((await run("restore", join(folder, taken), dataDir)).code, 0);
    await play(await resume(await serve(t, { dataDir }), game), "a1b2");
  });

  for (const [days, expected] of [["7", 1], ["0", 0]]) {
    it(`with --backups ${days}, a migration is preceded by ${expected}`, async (t) => {
      const dataDir = temporaryFolder();
      copyFileSync(join(ROOT, "tests/wire/fixtures/v3.db"), join(dataDir, "kono.db"));
      await (await serve(t, { dataDir, args: ["--backups", days] })).stop();
      const formats = backupsIn(join(dataDir, "backups")).map((name) => readFileSync(join(dataDir, "backups", name)).readUInt32BE(60));
      assert.deepEqual(formats, Array(expected).fill(3));
    });
  }

  it("one tap takes what the host deleted out of them", async (t) => {
    const server = await serve(t);
    const host = await hostOf(server);
    const game = await startGame(server);
    await ask(game.black, { type: "chat", text: "A secret" });
    const folder = join(server.dataDir, "backups");
    const holdSecret = () => backupsIn(folder).map((name) => readFileSync(join(folder, name)).includes("A secret"));
    await host.send("DELETE", "backups");
    await host.send("DELETE", `rooms/${game.room}/chat?line=1`);
    assert.deepEqual(holdSecret(), [true]);
    await host.send("DELETE", "backups");
    assert.deepEqual(holdSecret(), [false]);
    assert.equal((await host.ask("status", "HostStatus")).backups.count, 1);
  });

  it("a folder takes one backup after another, and what a killed one left is removed", async (t) => {
    const server = await serve(t);
    const folder = temporaryFolder();
    writeFileSync(join(folder, "kono.partial"), "half of a backup");
    for (let count = 0; count < 2; count++) assert.equal((await run("backup", folder, server.dataDir)).code, 0);
    assert.deepEqual(readdirSync(folder).sort(), backupsIn(folder));
    assert.equal(backupsIn(folder).length, 2);
  });

  it("moving to another machine keeps players, their keys and their games", async (t) => {
    const old = await serve(t);
    const [ana, ben] = [await device(old, "Ana"), await device(old, "Ben")];
    await play(await seat(ana, ben), "a1b2");
    await old.stop();
    const file = join(temporaryFolder(), "games.db");
    assert.equal((await run("backup", file, old.dataDir)).code, 0);

    const next = await serve(t);
    await next.stop();
    assert.equal((await run("restore", file, next.dataDir)).code, 0);
    await next.restart();
    assert.deepEqual((await again(next, ben)).me, { ...ben.me, id: "request-1" });
    assert.equal((await gamesOf(next, ben, "waiting=1")).length, 1);
  });

  it("restore keeps what it replaces, and says what comes back", async (t) => {
    const server = await serve(t);
    const file = join(temporaryFolder(), "empty.db");
    await run("backup", file, server.dataDir);
    const game = await startGame(server);
    await server.kill();

    const { code, stdout } = await run("restore", file, server.dataDir);
    assert.equal(code, 0);
    assert.match(stdout, /signed out.*work again/);
    const [kept] = /\S+replaced\S+\.db/.exec(stdout);
    assert.equal((await run("restore", kept, server.dataDir)).code, 0);
    await server.restart();
    await play(await resume(server, game), "a1b2");
  });

  it("restore changes nothing under a running server, or for a file that is not sound", async (t) => {
    const server = await serve(t);
    const game = await startGame(server);
    const folder = temporaryFolder();
    await run("backup", join(folder, "good.db"), server.dataDir);
    const refuses = async (name, cause) => {
      const { code, stderr } = await run("restore", join(folder, name), server.dataDir);
      assert.equal(code, 1, name);
      assert.match(stderr, cause);
    };
    await refuses("good.db", /in use by another kono-server/);
    await server.stop();

    const good = readFileSync(join(folder, "good.db"));
    const newer = Buffer.from(good);
    newer.writeUInt32BE(99, 60);
    mkdirSync(join(folder, "folder"));
    const before = readdirSync(server.dataDir);
    for (const [name, bytes, cause] of [
      ["text", "This is no database, though it is long enough to be taken for one. ".repeat(9), /damaged/],
      ["empty", "", /not a Kono database/],
      ["cut", good.subarray(0, good.length / 2), /damaged/],
      ["newer", newer, /newer/],
      ["folder", null, /no such file/],
    ]) {
      if (bytes !== null) writeFileSync(join(folder, name), bytes);
      await refuses(name, cause);
    }
    assert.deepEqual(readdirSync(server.dataDir), before);
    await server.restart();
    await play(await resume(server, game), "a1b2");
  });
});
