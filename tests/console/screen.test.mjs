// The full screen, in a real terminal and against the real server.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { connect } from "../support/client.mjs";
import { enter } from "../support/game.mjs";
import { ROOT, serve } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { startRelay } from "./piped.mjs";
import { openTerminal } from "./terminal.mjs";

async function open(t, command, options) {
  const terminal = await openTerminal(command, options);
  t.after(() => terminal.close());
  return terminal;
}

/** Ana joins on the full screen and has black; her opponent has made the room on a socket. */
async function sitDown(t, { tables, game, flags = [], ...options } = {}) {
  const server = await serve(t, { tables });
  const relay = await startRelay(t, server);
  const ben = await connect(server);
  const { room } = await ben.create({ name: "Ben", side: "white", ...game });
  const ana = await open(t, ["kono", `${relay.url}/r/${room}`, "--name", "Ana", ...flags], options);
  await ana.shows(/Your turn/);
  return { server, relay, room, ana, ben };
}

/** Finds a point by the board's own coordinates. */
async function cellOf(terminal, [file, rank]) {
  const rows = (await terminal.text()).split("\n");
  const files = rows.find((row) => /^ +[ae] +[bd] +c /.test(row));
  return [files.indexOf(file), rows.findIndex((row) => row.trimStart().startsWith(`${rank} `))];
}

async function cellOfWord(terminal, word) {
  const rows = (await terminal.text()).split("\n");
  const row = rows.findLastIndex((text) => text.includes(word));
  return [rows[row].indexOf(word), row];
}

const clickWord = async (terminal, word) => terminal.click(await cellOfWord(terminal, word));

async function reply({ ana, ben }, played, move) {
  await ben.until(({ last }) => last === played);
  await ben.move(move);
  await ana.shows(new RegExp(`${played} ${move}`));
}

const becomes = (terminal, name, value) => poll(async () => (await terminal.fact(name)) === value, `${name} ${value}`);

test("a game is played by arrows, clicks, a drag and typing, and is then reviewed", async (t) => {
  const seats = await sitDown(t, { tables: true, env: { TERM: "xterm-256color" } });
  const { ana, ben } = seats;
  await ana.press("Up", "Left", "Enter");
  await ana.shows(/^ 2 .* • /m);
  await ana.press("Up", "Right", "Space");
  await reply(seats, "b1c2", "a4b3");

  await ana.click(await cellOf(ana, "e2"));
  await ana.click(await cellOf(ana, "d3"));
  await reply(seats, "e2d3", "b3c4");
  await ana.drag(await cellOf(ana, "d3"), await cellOf(ana, "e2"));
  await reply(seats, "d3e2", "c4b3");

  await ana.enter("c1c2");
  await ana.shows(/stones move diagonally/);
  await ana.enter("a2b1");
  await ana.shows(/a2b1 lets White win by blockade.*\(y\/n\)/);
  await ana.type("y");
  await ben.until(({ last }) => last === "a2b1");
  await ben.move("b3a2");
  await ana.shows(/Goal filled[^]*You lost by blockade\./);

  await clickWord(ana, "review");
  await ana.shows(/by Black turned a draw into a loss\. Better was/);
  await ana.type("\x1bOF"); // End, as an xterm sends it
  await ana.shows(/After 4\.\.\. b3a2: White has won/);
  await ana.type("\x1bOH"); // Home
  await ana.shows(/At the start: A draw/);
  await ana.press("Escape");
  await ana.shows(/You lost/);
});

test("the menu makes a room with the chosen terms, and resumes it later", async (t) => {
  const server = await serve(t);
  const ana = await open(t, ["kono"], { env: { KONO_PORT: `${server.port}`, USER: "ana" } });
  await ana.shows(/Play a friend[^]*Name +Ana/);
  await ana.press("Enter", "Down", "Left", "Down", "Right", "Right", "End", "Enter", "Right", "Home", "Enter");
  const [, room] = await ana.shows(/invite: http\S+\/r\/(\w+)/);
  assert.equal(await ana.fact("mouse_any_flag"), "0", "the link can be selected");
  const ben = await enter(server, room, { name: "Ben" });
  assert.deepEqual(
    [ben.joined.side, ben.state.variant, ben.joined.time_control],
    ["black", "classic", { initial_ms: 180_000, increment_ms: 2000 }],
  );
  await ben.move("a1b2");
  await ana.shows(/ e +d +c +b +a\n.*Your turn/);

  await ana.press("Escape");
  await ana.shows(/Leave the room\?/);
  await ana.type("y");
  await ana.shows(/1 unfinished, your turn in 1/);
  await clickWord(ana, "Your games");
  await ana.shows(/Against Ben +your turn/);
  await ana.press("Enter");
  await ana.shows(/1\. a1b2[^]*Your turn/);
});

test("the lobby updates by itself, and a room is joined from it or by its code", async (t) => {
  const server = await serve(t);
  const ana = await open(t, ["kono", server.url]);
  await ana.shows(/Lobby/);
  await clickWord(ana, "Join by code");
  await ana.enter("zzzzzz");
  await ana.shows(/Room ZZZZZZ does not exist/);
  await ana.press("Escape");
  await ana.shows(/Lobby/);
  await clickWord(ana, "Lobby");
  await ana.shows(/no public rooms/);
  await (await connect(server)).create({ name: "Ben", public: true });
  await ana.shows(/Join +Ben \(Black\) is waiting/);
  await ana.press("Enter");
  await ana.shows(/waiting for Ben/);

  const { room } = await (await connect(server)).create({ name: "Cy" });
  await ana.enter(`join ${room.toLowerCase()}`);
  await ana.shows(/waiting for Cy/);
});

test("the computer is played from the menu, with a hint", async (t) => {
  const server = await serve(t, { tables: true });
  const ana = await open(t, ["kono", server.url]);
  await ana.shows(/Play the computer/);
  await ana.press("Down", "Enter", "Down", "Right", "Right");
  await ana.shows(/< 3 of 8: medium, sharp >/);
  await ana.press("Home", "Enter");
  await ana.shows(/sharp start[^]*Computer \(medium\)/);
  await ana.shows(/Your turn/);
  await ana.enter("hint");
  const [, move] = await ana.shows(/Hint: (\w{4})/);
  await ana.enter(move);
  await ana.shows(new RegExp(`1\\. (\\w{4} )?${move}`));
});

test("chat, offers, help, running clocks and the bell work, and resigning asks first", async (t) => {
  const seats = await sitDown(t, { game: { clock: { initial_ms: 600_000, increment_ms: 0 } }, flags: ["--bell"] });
  const { ana, ben } = seats;
  await becomes(ana, "window_bell_flag", "1");
  await ana.enter("\t안녕하세요\x7f\x7f\x7f?");
  assert.equal((await ben.next("chat")).text, "안녕?");
  await ana.shows(/Ana \(Black\): 안녕\?/);
  await ana.enter("a1b2");
  await reply(seats, "a1b2", "a5b4");
  await ana.shows(/Ana +9:\d\d/);

  ben.send({ type: "draw", accept: false });
  await ana.shows(/Ben offers a draw: accept or decline/);
  await clickWord(ana, "decline");
  await ana.shows(/draw offer was declined/);

  await ana.type("?");
  await ana.shows(/one step diagonally/);
  await ana.type("q");
  await ana.enter("resign");
  await ana.shows(/Resign this game\?/);
  await ana.type("n");
  await ana.shows(/Your turn/);
  await ana.enter("resign");
  await ana.type("y");
  assert.equal((await ben.until(({ result }) => result)).result.reason, "resignation");
});

test("keys step back through a live game, whose moves have the room that the chat leaves", async (t) => {
  const seats = await sitDown(t);
  const { ana, ben } = seats;
  for (const [mine, bens] of [["a1b2", "a5b4"], ["e1d2", "e5d4"], ["b2c3", "b4a3"], ["d2e3", "d4e5"], ["e3d2", "e5d4"]]) {
    await ana.enter(mine);
    await reply(seats, mine, bens);
  }
  await ana.shows(/ 1\. a1b2 a5b4\n(.*\n){3}.* 5\. e3d2 e5d4\n/);
  await ana.type("<".repeat(12));
  await ana.shows(/Needs a stone in[^]*Looking back 10 moves/);
  await ana.type(">");
  await ana.shows(/1\. a1b2\n[^]*Looking back 9 moves/);
  await ana.enter("d2e1");
  await ben.until(({ last }) => last === "d2e1");
  await ana.shows(/6\. d2e1[^]*waiting for Ben/);
});

test("pasted text stays text", async (t) => {
  const { ana, ben } = await sitDown(t);
  await ana.press("Tab");
  await ana.paste("shall I\nresign\nyes\n");
  await ana.shows(/say> shall I resign yes\n/);
  await ana.press("Enter");
  assert.equal((await ben.next("chat")).text, "shall I resign yes");
  await ana.paste("b1c2\n");
  await ana.shows(/Your turn.*\n > b1c2\n/);
  await ana.press("Enter");
  await ben.until(({ last }) => last === "b1c2");
});

test("a question takes the whole word, and its last letters land nowhere", async (t) => {
  const { ana, ben } = await sitDown(t);
  await ana.enter("resign\rno\rsay first");
  assert.equal((await ben.next("chat")).text, "first");
  await ana.enter("resign\rne2d3");
  await ben.until(({ last }) => last === "e2d3");
  await ana.enter("leave\ryes");
  await ana.shows(/Your games +1 unfinished/);
  await clickWord(ana, "Your games");
  await ana.shows(/Against Ben/);
  await ana.press("Enter");
  await ana.shows(/waiting for Ben/);
  await ana.enter("resign\rYES");
  await ana.shows(/You lost.*\n > Type a command/);
});

test("the input line is edited and recalled, and errors stay out of the chat", async (t) => {
  const { ana, ben } = await sitDown(t);
  await ana.type("\tgood 운 oops");
  await ana.press("C-w", "Left", "Left");
  await ana.type("행");
  await ana.press("Home", "DC", "G", "Enter");
  assert.equal((await ben.next("chat")).text, "Good 행운");
  await ana.enter("a1b9");
  await ana.shows(/is not a move/);
  await ana.press("Tab", "Up");
  assert.doesNotMatch((await ana.shows(/[^]*say> Good 행운[^]*/))[0], /is not a move|Name two/);
  await ana.press("C-u", "Tab", "C-p", "BSpace", "2", "Enter");
  await ben.until(({ last }) => last === "a1b2");
});

test("PuTTY's Home, End and F1 work, and a key that is not known does nothing", async (t) => {
  const { ana, ben } = await sitDown(t, { env: { TERM: "xterm" } });
  const unknown = ["[99~", "[27;5;13~", "[[B", "[2$", "Oz", "x", "é", "\x1b[Z", "\x1bOA", "\r"];
  await ana.type(`\tod\x1b[1~go\x1b[4~${unknown.map((key) => `\x1b${key}`).join("")} luck\r`);
  assert.equal((await ben.next("chat")).text, "good luck");
  await ana.type("\x1b[11~");
  await ana.shows(/one step diagonally/);
});

test("a double click does not press what its first click brought up", async (t) => {
  const { ana, ben } = await sitDown(t, { env: { TERM: "xterm-256color" } });
  ben.send({ type: "draw" });
  await ana.shows(/accept +decline/);
  const cell = await cellOfWord(ana, "Tab chat");
  const click = `\x1b[<0;${cell[0] + 1};${cell[1] + 1}M\x1b[<0;${cell[0] + 1};${cell[1] + 1}m`;
  await ana.type(`${click}${click}once`);
  await ana.shows(/say> once/);
});

test("what is not confirmed is shown so, with a clock that runs on, and is told on leaving", async (t) => {
  const seats = await sitDown(t, { game: { clock: { initial_ms: 600_000, increment_ms: 0 } } });
  const { relay, ana } = seats;
  await ana.enter("a1b2");
  await reply(seats, "a1b2", "a5b4");
  relay.spoil(/"chat"/, "cut", { down: true });
  await ana.enter("say hello\rb1c2");
  await ana.shows(/Sending: hello[^]*Reconnecting\.\.\. Not yet confirmed: your move b1c2/);
  const clock = async () => (await ana.shows(/Ana +(\d+:\d\d)[^]*The clock may run on/))[1];
  const before = await clock();
  await poll(async () => (await clock()) !== before, "the clock to run on");
  await ana.enter("leave\ry");
  await ana.shows(/perhaps not sent: your\s+message\s+"hello",\s+your\s+move\s+b1c2/);
});

test("a rematch offer leaves the result on show, and only what can work is offered", async (t) => {
  const { ana, ben } = await sitDown(t, { tables: true });
  await ana.shows(/abort +draw +flip/);
  await ben.act("resign");
  ben.send({ type: "rematch" });
  await ana.shows(/You won by resignation\..*[Rr]ematch[^]*accept +decline +review +save +share/);
  await ana.shows(new RegExp(`This game: http\\S+/g/${ben.state.game}`));
  await ana.enter("share");
  await ana.shows(/Link to this game\s+http\S+\/g\//);

  const unsolved = await sitDown(t);
  await unsolved.ben.act("resign");
  await unsolved.ana.shows(/rematch +save/);

  await unsolved.ana.enter("create");
  await unsolved.ana.shows(/Send this invite/);
  await unsolved.ana.enter("abort");
  await unsolved.ana.shows(/invite is cancelled[^]*Esc menu +flip\n/);
});

test("a score of half a point is shown whole beside who is online", async (t) => {
  const { ana, ben } = await sitDown(t);
  for (const kind of ["draw", "rematch"]) {
    await ana.enter(kind);
    await ben.until(({ offer }) => offer?.kind === kind);
    await ben.act(kind, { accept: true });
    await ana.shows(kind === "draw" ? /agreement/ : /score 0\.5 +online/);
  }
});

test("chat is marked as new until a key is pressed, and reaches you on another page", async (t) => {
  const { ana, ben } = await sitDown(t);
  ben.send({ type: "chat", text: "hello" });
  await ana.shows(/Chat, 1 new/);
  await ana.enter("rules");
  await ana.shows(/one step diagonally/);
  ben.send({ type: "chat", text: "still there?" });
  await ana.shows(/Ben \(White\): still there\?/);
  await ana.type("q");
  await ana.shows(/Chat, 1 new/);
});

test("a seat link pasted as a code keeps its token, and a code may be typed in Hangul mode", async (t) => {
  const server = await serve(t);
  const { room, token } = await (await connect(server)).create({ name: "Ben", side: "white" });
  const ana = await open(t, ["kono", server.url]);
  await ana.shows(/Join by code/);
  await clickWord(ana, "Join by code");
  await ana.enter("ㅌ7에ㅓㄹ");
  await ana.shows(/Room X7DPJF does not exist/);
  await ana.press("C-u");
  await ana.paste(`${server.url}/r/${room}#token=${token}.\n`);
  await ana.press("Enter");
  await ana.shows(/Free seat[^]*Ben[^]*Send this invite/);
});

test("the menu has the same clocks as the browser", async (t) => {
  const folder = join(ROOT, "client/web/src/home");
  const sources = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  const presets = /CLOCKS = \[(.*)\]/.exec(sources.join(""))[1].match(/\d+\+\d+/g);
  const ana = await open(t, ["kono", (await serve(t)).url]);
  await ana.shows(/Play a friend/);
  await ana.press("Enter", "Down", "Down");
  for (const preset of [...presets, "1 day a move", "3 days a move", "7 days a move", "None"]) {
    await ana.press("Right");
    await ana.shows((screen) => screen.includes(`< ${preset} >`));
  }
});

test("Korean and emoji names keep the clocks in one column, at every size", async (t) => {
  const { ana } = await sitDown(t, { game: { name: "민준👩‍🚀❤️".repeat(4), clock: { initial_ms: 60_000, increment_ms: 0 } } });
  const columnsBefore = (row) => [...row.split(" 1:00")[0].replace(/[가-힣👩🚀]/gu, "..")].length;
  for (const [columns, rows, stone] of [
    [130, 40, /▄█████▄/],
    [60, 18, /●[─ ]+●/],
    [80, 24, / ▄▄▄ /],
  ]) {
    await ana.resize(columns, rows);
    await ana.shows((screen) => {
      const clocks = screen.split("\n").filter((row) => row.includes(" 1:00"));
      const straight = clocks.length === 2 && columnsBefore(clocks[0]) === columnsBefore(clocks[1]);
      return straight && stone.test(screen) && screen.includes("민준");
    });
  }
  await ana.resize(56, 16);
  await ana.type("?");
  await ana.shows(/goal\s+is\s+full\s+and\s+holds\s+a\s+stone\s+of\s+yours/);
  await ana.resize(30, 8);
  await ana.shows(/Make the window/);
});

test("the board stays readable on a Linux console, in the C locale and without colour", async (t) => {
  const game = { name: "민준" };
  const linux = await sitDown(t, { game, env: { TERM: "linux" } });
  assert.match(await linux.ana.ansi(), /\[30m.*█████[^]*/);
  assert.doesNotMatch(await linux.ana.ansi(), /\[[34]8;5/);

  const ascii = await sitDown(t, { game, env: { LANG: "C" } });
  assert.match(await ascii.ana.text(), /^[ -~\n]*\( W \)[ -~\n]*##B##[ -~\n]*$/);

  const notInstalled = await sitDown(t, { game, env: { LANG: "xx_XX.UTF-8" } });
  assert.match(await notInstalled.ana.text(), /민준/);

  const plain = await sitDown(t, { game, env: { NO_COLOR: "1" } });
  assert.match(await plain.ana.text(), /\( W \)[^]*##B##/);
  assert.doesNotMatch(await plain.ana.ansi(), /\[(\d+;)*[34][0-8][;m]/);
});

test("a lost server shows, and the game goes on when it is back", async (t) => {
  const { server, ana } = await sitDown(t);
  await server.kill();
  await ana.shows(/Reconnecting/);
  await server.restart();
  await ana.shows(/Your turn/);
  await ana.enter("a1b2");
  await ana.shows(/1\. a1b2/);
});

test("the password is asked for on the screen, and is hidden", async (t) => {
  const server = await serve(t, { args: ["--password", "sesame"] });
  const ana = await open(t, ["kono", server.url]);
  await ana.shows(/for friends only/);
  await ana.enter("guess");
  await ana.shows(/> *\n.*\n.*password/);
  await ana.type("sesame");
  await ana.shows(/> \*{6}\n/);
  await ana.press("Enter");
  await ana.shows(/Play a friend/);
});

test("with no server it says why, and takes an address", async (t) => {
  const [stopped, server] = [await serve(t), await serve(t)];
  await stopped.stop();
  const ana = await open(t, ["kono"], { env: { KONO_PORT: `${stopped.port}` } });
  await ana.shows(/No server found\s+Cannot reach/);
  await ana.press("End", "Enter");
  await ana.enter(server.url);
  await ana.shows(new RegExp(`Kono +127.0.0.1:${server.port}\n`));
});

test("the terminal is restored on every way out", async (t) => {
  const server = await serve(t);
  const shell = await open(t, ["bash", "--norc"], { env: { PS1: "$ " } });
  const read = (name) => readFileSync(join(shell.home, name), "utf8");
  let checks = 0;
  async function restored(exitCode) {
    await becomes(shell, "alternate_on", "0");
    await shell.shows(/^\$\n+$/m);
    await shell.enter(`code=$?; stty -g > now; clear; echo "check ${++checks}: $code"`);
    await shell.shows(new RegExp(`check ${checks}: ${exitCode}\n`));
    const facts = await Promise.all(["mouse_any_flag", "cursor_flag", "keypad_cursor_flag"].map(shell.fact));
    assert.deepEqual(facts, ["0", "1", "0"]);
    return read("now");
  }
  async function start(command = `sh -c 'echo $$ > pid; exec kono ${server.url}'`) {
    await shell.enter(command);
    await shell.shows(/Play a friend/);
  }
  const settings = await restored(0);

  await start();
  await shell.press("C-z");
  assert.equal(await restored(148), settings);
  await start("fg");
  await shell.press("Down", "j", "j", "k", "Down");
  await shell.shows(/► Lobby/);
  await shell.press("C-c");
  assert.equal(await restored(0), settings);

  await start();
  process.kill(Number(read("pid")), "SIGTERM");
  assert.equal(await restored(0), settings);

  await start();
  await server.kill();
  await shell.shows(/reconnecting/);
  await shell.type("q");
  assert.equal(await restored(0), settings);

  await shell.enter(`kono ${server.url}`);
  await shell.shows(/Cannot reach the server/);
  assert.equal(await restored(1), settings);
});

test("--plain, or a terminal that cannot move its cursor, gives lines", async (t) => {
  const server = await serve(t);
  for (const [flags, env] of [[["--plain"]], [[], { TERM: "dumb" }], [[], { TERM: "no-such-terminal" }]]) {
    const ana = await open(t, ["sh", "-c", 'kono "$@"; echo "exit $?"', "sh", server.url, ...flags], { env });
    await ana.shows(/Connected to/);
    await ana.enter("join ZZZZZZ");
    await ana.shows(/does not exist/);
    await ana.enter("create");
    await ana.shows(/Invite link/);
    await ana.press("C-d");
    await ana.shows(/exit 0/);
  }
});
