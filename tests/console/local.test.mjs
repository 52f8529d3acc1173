// The private server that a console starts for itself.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { BIN, serve, solvedTables, temporaryFolder } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { startConsole } from "./piped.mjs";
import { openTerminal } from "./terminal.mjs";

/** Empty for a process that has ended. */
function commandOf(id) {
  try {
    return readFileSync(`/proc/${id}/cmdline`, "utf8");
  } catch {
    return "";
  }
}

/** A user who has no server: the port at which one is looked for was a test's own a moment ago. */
async function newUser(t) {
  const gone = await serve(t);
  await gone.stop();
  const home = temporaryFolder();
  const folder = join(home, ".local/share/kono/local");
  const options = { home, env: { KONO_PORT: `${gone.port}`, KONO_TABLES_DIR: await solvedTables() } };
  return {
    folder,
    options,
    start: (args, more) => startConsole(t, args, { ...options, ...more }),
    access: () => readFileSync(join(folder, "access"), "utf8").split(" "),
    /** The process IDs of the servers that were started for this user. */
    servers: () => readdirSync("/proc").filter((id) => /^\d+$/.test(id) && commandOf(id).includes(`\0${folder}\0`)),
  };
}

const ends = (user) => poll(() => user.servers().length === 0, "the private server to end");

test("with no server at all, the computer plays, and the game is there the next time", async (t) => {
  const user = await newUser(t);
  const first = await user.start(["--bot", "easy", "--side", "black"], { script: "b1c2\nhint\n" }).exits();
  const [, link] = /Hint: [^]*To return: kono (\S+)/.exec(first.stdout);
  // The second comes at once, while the first server may still be stopping.
  assert.match((await user.start([link], { script: "history\n" }).exits()).stdout, /1\. b1c2/);
  await ends(user);
  const { stdout } = await user.start(["--local"], { script: "resume\nresign\nreview\npuzzle\n" }).exits();
  assert.match(stdout, /You lost[^]*Review of[^]*win in 2 moves/);
  await ends(user);
});

test("consoles that start together share one server, which ends with the last of them", async (t) => {
  const user = await newUser(t);
  const ana = user.start(["--local", "--create", "--side", "black", "--name", "Ana"]);
  const idle = user.start(["--local"]);
  const [, invite] = await ana.prints(/Invite link, for your other consoles: (\S+)\n/);
  await idle.prints(/Connected to your private server/);
  const ben = user.start([invite, "--name", "Ben"]);
  await ben.prints(/You play White/);
  const servers = user.servers();
  assert.equal(servers.length, 1);

  ana.child.kill("SIGKILL");
  idle.child.kill("SIGKILL");
  await ben.prints(/Ana went offline/);
  await ben.answers("say still here", /: still here/);
  assert.deepEqual(user.servers(), servers);
  ben.child.kill("SIGKILL");
  await ends(user);
});

test("nobody else can get in, whatever the user's own settings for a server", async (t) => {
  const user = await newUser(t);
  const env = { ...user.options.env, KONO_PASSWORD: "usual", KONO_BIND: "0.0.0.0", KONO_SSH_PORT: "0" };
  await user.start(["--local"], { env }).prints(/Connected/);
  const [port, password] = user.access();
  const [server] = user.servers();
  assert.ok(password.length >= 32 && !commandOf(server).includes(password));
  assert.deepEqual(readFileSync(`/proc/${server}/environ`, "utf8").match(/KONO_\w+/g), ["KONO_PASSWORD", "KONO_TABLES_DIR"]);
  assert.deepEqual([user.folder, join(user.folder, "access")].map((path) => statSync(path).mode & 0o777), [0o700, 0o600]);
  for (const path of ["metrics", "api/position"]) assert.ok(!(await fetch(`http://127.0.0.1:${port}/${path}`)).ok, path);
  const stranger = startConsole(t, [`127.0.0.1:${port}`], { script: "" });
  assert.match((await stranger.exits(1)).stderr, /needs a password/);
});

test("a server that dies is started again with a new password, and the game goes on", async (t) => {
  const user = await newUser(t);
  const ana = user.start(["--local", "--bot", "easy", "--side", "black"]);
  await ana.answers("b1c2", /played b1c2[^]*Your turn/);
  const [, password] = user.access();
  process.kill(Number(user.servers()[0]), "SIGKILL");
  await ana.prints(/Reconnected/);
  await ana.answers("history", /1\. b1c2/);
  assert.notEqual(user.access()[1], password);
});

test("a last server that is away is not replaced in silence, and the first screen offers the private one", async (t) => {
  const user = await newUser(t);
  const last = await serve(t);
  await user.start([last.url], { script: "" }).exits();
  await last.stop();
  assert.match((await user.start(["--bot", "easy"], { script: "" }).exits(1)).stderr, /Cannot reach[^]*kono --local/);
  await user.start([last.url, "--bot", "easy"], { script: "" }).exits(1);
  assert.deepEqual(readdirSync(join(user.options.home, ".local")), ["state"]);

  const ana = await openTerminal(["kono", "--bot", "easy", "--side", "black"], user.options);
  t.after(() => ana.close());
  await ana.shows(/No server found[^]*► Play on this machine/);
  await ana.press("Enter");
  await ana.shows(/your private server[^]*Your turn/);
  await ana.close();
  await ends(user);
  assert.ok((await user.start([], { script: "" }).exits(1)).stderr.includes(last.url));
});

test("a server that is missing or cannot start is named as the cause", async (t) => {
  const user = await newUser(t);
  const program = join(temporaryFolder(), "kono");
  copyFileSync(join(BIN, "kono"), program);
  assert.match((await user.start(["--local"], { program, script: "" }).exits(1)).stderr, /kono-server is not installed/);
  writeFileSync(join(user.options.home, "game.kono"), "1. b1c2 a4b3");
  assert.match((await user.start(["game.kono"], { program, script: "" }).exits()).stdout, /1\.\.\. a4b3[^]*not judged/);
  mkdirSync(join(user.folder, "kono.db"));
  assert.match((await user.start(["--local"], { script: "" }).exits(1)).stderr, /it did not start: kono-server: .*kono\.db/);
});

test("two play at one keyboard, also after leaving, and the game is in no score", async (t) => {
  const user = await newUser(t);
  const first = await user.start(["--local"], { script: "together\nb1c2\na4b3\nc2d3\ntakeback\naccept\na4b3\nc2d3\n" }).exits();
  assert.match(first.stdout, /You play both sides[^]*\(White\) played a4b3[^]*White offers a takeback[^]*2 moves taken back/);
  assert.doesNotMatch(first.stdout, /Invite|offline|Reconnected|Not sent/);
  const [, link] = /To return: kono (\S+)/.exec(first.stdout);
  const { stdout } = await user.start([link], { script: "a5b4\ndraw\ndecline\na1b2\nresign\nscores\n" }).exits();
  assert.match(stdout, /played a5b4[^]*was declined[^]*played a1b2[^]*Black wins by resignation[^]*no finished games/);
  assert.doesNotMatch(stdout, /You won|You lost/);
});
