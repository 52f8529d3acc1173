// Line mode against the real server: playing, and being scripted.
import assert from "node:assert/strict";
import { openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { connect } from "../support/client.mjs";
import { BLOCKADE, SHUFFLE, enter, play, startGame } from "../support/game.mjs";
import { runProgram, serve, temporaryFolder } from "../support/server.mjs";
import { startConsole } from "./piped.mjs";

/** Ana has black in the console, and Ben has white on a socket. */
async function sitDown(t, flags = []) {
  const server = await serve(t);
  const ana = startConsole(t, [server.url, "--create", "--side", "black", "--name", "Ana", ...flags]);
  const [, room] = await ana.prints(/Invite link.*: http\S+\/r\/(\w+)\n/);
  const ben = await enter(server, room, { name: "Ben" });
  await ana.prints(/Ben joined as White[^]*Your turn/);
  return { server, room, ana, ben };
}

async function exchange({ ana, ben }, moves) {
  for (const [, black, white] of moves.matchAll(/(\w+) (\w+)/g)) {
    ana.send(black);
    await ben.until(({ last }) => last === black);
    await ben.move(white);
    await ana.prints(new RegExp(`played ${white}`));
  }
}

test("a refused move is explained and changes nothing", async (t) => {
  const { ana, ben } = await sitDown(t);
  await ana.answers("b1b2", /stones move diagonally/);
  await ana.answers("b1a2", /a2 is taken/);
  await ana.answers("a5b4", /not yours/);
  await ana.answers("a1f6", /is not a move/);
  await ana.answers("dance", /Unknown command/);
  await ana.answers("moves", /Legal moves for Black: a1b2 a2b3 b1c2 /);
  await ana.answers("A1-B2", /2 {2}B B \. \. B\n {2}1 {2}\. B B B B\n {5}a b c d e\n\nWhite to move/);
  await ana.answers("b2c3", /not your turn/);
  await ana.answers("hint", /against the computer/);
  await ana.answers("quit", /Your seat is kept/);
  await ana.exits();
  assert.equal((await ben.until(({ players }) => !players.black.online)).ply, 1);
});

test("a move that loses by blockade asks first, and the ending is explained and saved", async (t) => {
  const game = await sitDown(t);
  const { ana, ben } = game;
  await exchange(game, "b1c2 a4b3");
  await ana.answers("a2b1", /Careful: a2b1 lets White win by blockade.*yes\/no/);
  await ana.answers("no", /Cancelled/);
  await ana.answers("a2b1", /Careful/);
  await ana.answers("yes", /played a2b1/);
  await ben.until(({ ply }) => ply === 3);
  await ben.move("b3a2");
  await ana.prints(/White wins by blockade\. All seven points of White's goal are occupied[^]*You lost/);

  await ana.answers("save my game.kono", /Saved the record as my game.kono/);
  await ana.answers("save my game.kono", /Cannot save my game.kono: it already exists/);
  const replay = await runProgram("kono-engine", ["replay", join(ana.home, "my game.kono")]);
  assert.match(replay.stdout, /\n0-1\n$/);
  await ana.answers("review", /solver/i);
});

test("the warning can be turned off", async (t) => {
  const game = await sitDown(t);
  await game.ana.answers("warnings off", /Warnings are off/);
  await exchange(game, BLOCKADE);
  assert.match(readFileSync(join(game.ana.home, ".local/state/kono/console.json"), "utf8"), /"warnings": false/);
});

test("offers are made, declined and accepted, and a rematch swaps the sides", async (t) => {
  const game = await sitDown(t);
  const { ana, ben } = game;
  await exchange(game, "a1b2 a5b4");
  await ana.answers("takeback", /You offer a takeback/);
  await ben.until(({ offer }) => offer?.kind === "takeback");
  await ben.act("takeback", { accept: true });
  await ana.prints(/2 moves taken back/);

  ben.send({ type: "draw", accept: false });
  await ana.prints(/Ben offers a draw/);
  await ana.answers("yes", /accept or decline/);
  await ana.answers("decline", /draw offer was declined/);
  await ana.answers("accept", /no such offer/);
  await ana.answers("resign", /White wins by resignation/);

  ben.send({ type: "rematch", accept: false });
  await ana.prints(/Ben offers a rematch/);
  await ana.answers("rematch", /You play White/);
  ben.send({ type: "draw", accept: false });
  await ana.prints(/offers a draw/);
  await ana.answers("accept", /A draw by agreement\.\nScore: Ben 1.5, Ana 0.5/);
});

test("a repetition is shown as a claim, and can be claimed", async (t) => {
  const game = await sitDown(t);
  await game.ana.answers("claim", /nothing to claim/);
  await exchange(game, `${SHUFFLE} ${SHUFFLE}`);
  await game.ana.prints(/You may claim draw/);
  await game.ana.answers("claim", /A draw by repetition/);
});

test("clocks are shown, and a fallen flag is announced", async (t) => {
  const game = await sitDown(t, ["--clock", "0.02+0"]);
  await exchange(game, "a1b2 a5b4");
  await game.ana.prints(/Clocks: Black 0:0[12], White 0:02[^]*White wins: Black ran out of time/);
});

test("chat goes both ways in any script, and a long line is refused", async (t) => {
  const { ana, ben } = await sitDown(t);
  ana.send("say 안녕 👋 {x} %s");
  assert.equal((await ben.next("chat")).text, "안녕 👋 {x} %s");
  ben.send({ type: "chat", text: "hi\u001b[2J" });
  await ana.prints(/Ben \(White\): hi\[2J\n/);
  await ana.answers(`say ${"가".repeat(501)}`, /at most 500 characters/);
});

test("a spectator finds a room in the lobby and sees the game so far", async (t) => {
  const server = await serve(t);
  const game = await startGame(server, { public: true });
  game.black.send({ type: "chat", text: "good luck" });
  await play(game, "b1c2 a4b3");
  const cy = startConsole(t, [server.url], { script: `lobby\nwatch ${game.room.toLowerCase()}\nhistory\nresign\nwait\n` });
  await cy.prints(new RegExp(`watch ${game.room}: Ana v Ben[^]*You are watching[^]*Ana \\(Black\\): good luck`));
  await cy.prints(/1\. b1c2 a4b3\nYou are watching this game/);
  await play(game, "a2b1 b3a2");
  assert.match((await cy.exits()).stdout, /White wins by blockade/);
});

test("two scripts that are piped in whole play a game to its end", async (t) => {
  const server = await serve(t);
  const black = startConsole(t, [server.url, "--create", "--side", "black"], { script: "b1c2\n\n# a slip\na2b1\nwait" });
  const [, room] = await black.prints(/\/r\/(\w+)\n/);
  const file = join(temporaryFolder(), "white.txt");
  writeFileSync(file, Buffer.from("\ufeffa4b3\r\n", "utf16le"));
  const refused = startConsole(t, [server.url], { stdin: openSync(file) });
  assert.match((await refused.exits(1)).stderr, /Save it as UTF-8/);
  writeFileSync(file, "\ufeffa4b3\r\nb3a2\r\nsay thanks\r\n");
  const white = startConsole(t, [`${server.url}/r/${room}`], { stdin: openSync(file) });
  assert.match((await black.exits()).stdout, /You lost/);
  assert.match((await white.exits()).stdout, /You won[^]*\(White\): thanks/);
});

test("a script that outruns the rate limit loses no line", async (t) => {
  const server = await serve(t);
  const ben = await connect(server);
  const { room } = await ben.create();
  const lines = Array.from({ length: 13 }, (_, index) => `line ${index}`);
  await startConsole(t, [`${server.url}/r/${room}`], { script: lines.map((line) => `say ${line}\n`).join("") }).exits();
  const heard = (await ben.drain()).filter(({ type }) => type === "chat").map(({ text }) => text);
  assert.deepEqual(heard, lines);
});

test("a refused join leaves a script running, in the room where it was", async (t) => {
  const server = await serve(t);
  const script = "join ZZZZZZ\ncreate\njoin ZZZZZZ\nsay still here\n";
  const { stdout } = await startConsole(t, [server.url], { script }).exits();
  assert.match(stdout, /ZZZZZZ does not exist[^]*Invite link[^]*ZZZZZZ does not exist[^]*: still here/);
});

test("a cancelled invite is called that, and offers nothing that needs a game", async (t) => {
  const server = await serve(t);
  const script = "abort\nrematch\nreview\nsave\nshare\n";
  const { stdout } = await startConsole(t, [server.url, "--create"], { script }).exits();
  assert.match(stdout, /invite is cancelled\. Type create or quit\.\n(The invite was cancelled.*\n){4}$/);
  const [invite] = /\/r\/\w+/.exec(stdout);
  const late = (await startConsole(t, [server.url + invite], { script: "" }).exits()).stdout;
  assert.match(late, /invite is cancelled/);
  assert.doesNotMatch(late, /taken/);
});

test("the lobby and an invite say that a game starts from a set-up position", async (t) => {
  const server = await serve(t);
  const { room } = await (await connect(server)).create({ public: true, position: "wwwww/w...w/...../bb..b/.bbbb w" });
  const { stdout } = await startConsole(t, [server.url], { script: `lobby\njoin ${room}\nreseat\n` }).exits();
  assert.match(stdout, /is waiting \(standard, no clock, set-up position\)\nRoom \w+ \(.*set-up position\)/);
  assert.match(stdout, /A public room gives out no links/);
});

test("the rules, a new name and a finished game's link are told", async (t) => {
  const { ana, ben } = await sitDown(t);
  await ana.answers("rules", /one step diagonally[^]*Win \(classic\)/);
  await ana.answers("name Anna", /You are now called Anna/);
  await ben.until(({ players }) => players.black.name === "Anna");
  await ana.answers("resign", new RegExp(`Link to this game: http\\S+/g/${ben.state.game}\n`));
  await ana.answers("share", /Link to this game/);
});

test("with no input at all it still prints the invite", async (t) => {
  const server = await serve(t);
  const { stdout } = await startConsole(t, [server.url, "--create"], { stdin: "ignore" }).exits();
  assert.match(stdout, /Invite link.*\/r\/\w+\n/);
});

test("the computer plays, gives hints and reviews the game", async (t) => {
  const server = await serve(t, { tables: true });
  const script = "hint\nb1c2\nhint\nresign\nreview\nsave\n";
  const { stdout } = await startConsole(t, [server.url, "--bot", "perfect", "--side", "black"], { script }).exits();
  assert.match(stdout, /Hint: \w{4} keeps the draw[^]*\(White\) played \w{4}[^]*Hint: [^]*Review of [^]*Saved the record/);
});

test("a game's permanent link gives its review", async (t) => {
  const server = await serve(t, { tables: true });
  const { game } = await play(await startGame(server), BLOCKADE);
  const { stdout } = await startConsole(t, [`${server.url}/g/${game}`], { script: "" }).exits();
  assert.match(stdout, /2\. a2b1 by Black turned a draw into a loss\. Better was \w{4}/);
});

test("wrong usage exits 2 and names the cause", async (t) => {
  for (const [args, cause] of [
    [["host:port"], /port must be a number/],
    [["--frobnicate"], /--frobnicate/],
    [["--local", "example.org"], /takes no address/],
    [["--watch"], /needs an invite/],
    [["--clock", "5+3"], /need --create/],
    [["--bot", "white"], /easy medium hard perfect/],
    [["--create", "--clock", "soon"], /not a clock/],
    [["--name", "x".repeat(33)], /32 characters/],
  ]) {
    assert.match((await startConsole(t, args, { script: "" }).exits(2)).stderr, cause);
  }
  assert.match((await startConsole(t, ["--version"], { script: "" }).exits()).stdout, /^kono \d+\.\d+/);
});
