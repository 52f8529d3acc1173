// The console over ssh, as a visitor meets it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { openTerminal } from "../console/terminal.mjs";
import { connect } from "../support/client.mjs";
import { api, http } from "../support/http.mjs";
import { descendantsOf, isRunning } from "../support/processes.mjs";
import { serve, temporaryFolder } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { launchChromium, openDevice } from "../web/browser.mjs";
import { makeKey, serveSsh, sshCommand, sshPort, startSsh } from "./openssh.mjs";

async function invite(server) {
  const ben = await connect(server);
  return { ben, ...(await ben.create({ name: "Ben", side: "white" })) };
}

test("a visitor with no key plays a whole game against a browser, by the command on its invite", async (t) => {
  const server = await serveSsh(t);
  const browser = await launchChromium();
  t.after(() => browser.close());
  const tab = await (await openDevice(browser, server)).go();
  await tab.press("Play a friend");
  await tab.role("textbox", "Your name").fill("Ana");
  await tab.choose("Black");
  await tab.press("Create invite link");
  const room = (await tab.role("textbox", "Invite link").inputValue()).slice(-6);

  const guest = startSsh(t, server, room);
  await guest.prints(/You play White/);
  guest.type("warnings off");
  for (const pair of ["a1b2 a5b4", "b2a3 b4c3", "a3b4 e5d4", "c1b2 d4e5", "b4a5"]) {
    const [black, white] = pair.split(" ");
    await tab.play(black);
    await guest.prints(new RegExp(`Ana.*${black}`));
    if (white) guest.type(white);
  }
  await tab.heading("You won");
  await guest.prints(/blockade/i);
  guest.type("quit");
  assert.equal((await guest.finish()).code, 0);
});

test("a terminal gets the full screen, with mouse and resize, and is restored when the server stops", async (t) => {
  const server = await serveSsh(t);
  const { ben, room } = await invite(server);
  const terminal = await openTerminal(sshCommand(server, room), {
    env: { TERM: "xterm-unheard-of" },
  });
  t.after(() => terminal.close());
  await terminal.shows(/Your turn/);

  const lastRowUsed = (screen) => screen.trimEnd().split("\n").length;
  await terminal.resize(120, 40);
  const rows = (await terminal.shows((screen) => lastRowUsed(screen) === 40 && screen)).split("\n");
  const files = rows.find((row) => /^ +a +b +c /.test(row));
  const cell = ([file, rank]) => [
    files.indexOf(file),
    rows.findIndex((row) => row.trimStart().startsWith(`${rank} `)),
  ];
  await terminal.drag(cell("a1"), cell("b2"));
  await ben.until(({ last }) => last === "a1b2");

  await server.stop();
  await terminal.shows(/The server is stopping/);
  assert.equal(await terminal.fact("alternate_on"), "0");
});

test("a key is a lasting player, through a restart, and another key is somebody else", async (t) => {
  const server = await serveSsh(t);
  const { room } = await invite(server);
  const key = makeKey();
  const first = await startSsh(t, server, room, { key, input: "name Ana\na1b2\n" }).finish();
  assert.ok(
    first.stdout.endsWith(`To return: ssh -p ${sshPort(server)} ${room}@127.0.0.1\n`),
    first.stdout,
  );

  await server.restart();
  await startSsh(t, server, room.toLowerCase(), { key }).prints(/You play Black/);
  await startSsh(t, server, "play", { key }).prints(/as Ana\.[^]*1 unfinished game/);
  for (const other of [makeKey("ecdsa"), "none"]) {
    const { stdout } = await startSsh(t, server, room, { key: other, input: "games\n" }).finish();
    assert.match(stdout, /you are watching[^]*no unfinished games/);
  }
});

test("a key that has signed out is a new player, who lasts too", async (t) => {
  const server = await serveSsh(t);
  const key = makeKey();
  const visit = async (input) =>
    (await startSsh(t, server, "play", { key, input }).finish()).stdout;
  await visit("name Ana\ncreate\nsignout\nyes\n");
  assert.match(await visit("name Cho\ncreate\n"), /as Guest\./);
  const third = await visit("");
  assert.match(third, /as Cho\./);
  assert.doesNotMatch(third, /signed out/);
});

test("a visitor with no key leaves with a link back to the seat", async (t) => {
  const server = await serveSsh(t, { args: ["--public-url", "https://kono.test/play"] });
  const { room } = await invite(server);
  const { stdout } = await startSsh(t, server, room, { input: "" }).finish();
  const [link] = /https:\/\/kono\.test\/play\/r\/\w+#token=\w+/.exec(stdout);
  await startSsh(t, server, "play", { input: `join ${link}\n` }).prints(/You play Black/);
});

test("a user name that is no code leads to the menu", async (t) => {
  const server = await serveSsh(t);
  for (const user of ["ana", "robert", "a.b-c", "twelveletter"]) {
    const { code, stdout } = await startSsh(t, server, user, { input: "" }).finish();
    assert.match(stdout, /Type create/, user);
    assert.equal(code, 0);
  }
});

test("a club's code leads into the club, and curl shows the command for a club and a room", async (t) => {
  const server = await serveSsh(t);
  const ben = await connect(server);
  await ben.request({ type: "hello", key: "0123456789abcdef0123456789abcdef", name: "Ben" });
  const { club } = await ben.request({ type: "club_create", name: "Thursdays" });
  await startSsh(t, server, club).prints(/Thursdays/);

  const { room } = await ben.create();
  const { ssh } = await api(server, "/api/server", "ServerInfo");
  const curl = (path) =>
    execFileSync("curl", ["-qs", "--noproxy", "*", server.url + path], { encoding: "utf8" });
  for (const path of [`/r/${room}`, `/c/${club}`]) {
    assert.ok(curl(path).includes(`ssh -p ${sshPort(server)} ${path.slice(3)}@127.0.0.1\n`), path);
    assert.ok(curl(path).includes(ssh.fingerprint));
    assert.match((await http(server, path)).text, /<script/);
  }
  assert.match(curl("/r/ZZZZZZ"), /leads nowhere/);
});

test("the host key is made once, for its owner alone, and its fingerprint is the one that ssh sees", async (t) => {
  const server = await serveSsh(t);
  const { fingerprint } = (await api(server, "/api/server", "ServerInfo")).ssh;
  assert.equal(statSync(join(server.dataDir, "ssh_host_key")).mode & 0o777, 0o600);
  await server.restart();
  assert.ok(server.output().includes(fingerprint));
  const known = join(temporaryFolder(), "known_hosts");
  await startSsh(t, server, "play", {
    flags: [`-oUserKnownHostsFile=${known}`],
    input: "",
  }).finish();
  assert.ok(execFileSync("ssh-keygen", ["-lf", known], { encoding: "utf8" }).includes(fingerprint));
});

test("a crash of kono-ssh leaves the games alone, and it comes back on the same port", async (t) => {
  const server = await serveSsh(t);
  const { ben, room } = await invite(server);
  const key = makeKey();
  const guest = startSsh(t, server, room, { key });
  await guest.prints(/Your turn/);

  process.kill(descendantsOf(server.pid)[0], "SIGKILL");
  assert.match((await guest.finish()).stderr, /Connect again/);
  await server.logged(/kono-ssh has stopped/);
  startSsh(t, server, room, { key }).type("a1b2");
  await ben.until(({ last }) => last === "a1b2");
});

test("nothing outlives a server that is killed", async (t) => {
  const server = await serveSsh(t);
  await startSsh(t, server, "play").prints(/Type create/);
  const family = descendantsOf(server.pid);
  assert.equal(family.length, 3);
  await server.kill();
  await poll(() => !family.some(isRunning), "kono-ssh and its console to end");
});

test("it is off by default", async (t) => {
  const server = await serve(t);
  assert.equal((await api(server, "/api/server", "ServerInfo")).ssh, undefined);
  assert.deepEqual(descendantsOf(server.pid), []);
});
