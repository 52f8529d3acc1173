// The console as a player that the server knows: its games, its name and its devices.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { connect } from "../support/client.mjs";
import { enter, startGame } from "../support/game.mjs";
import { serve, temporaryFolder } from "../support/server.mjs";
import { joinBen, startConsole } from "./piped.mjs";
import { openTerminal } from "./terminal.mjs";

const stateFolder = (home) => join(home, ".local/state/kono");
const run = async (t, args, home, script = "") => (await startConsole(t, args, { home, script }).exits()).stdout;

/** Ana and a second machine, both in the menu. The second has used Ana's link, and neither has answered yet. */
async function offerLink(t, server, home) {
  const ana = startConsole(t, [server.url, "--name", "Ana"]);
  const [, fragment] = await ana.answers("devices add", /(\/link#code=\w+)\n/);
  const other = startConsole(t, [server.url + fragment, "--name", "Laptop"], { home });
  await other.prints(/Become Ana \(kono in a terminal\)/);
  await ana.prints(/Laptop \(kono in a terminal\) asks to become you, Ana/);
  return { ana, other };
}

test("every game of a room is listed with its result, and adds to the score", async (t) => {
  const { room, ana, ben } = await joinBen(t, await serve(t));
  await ben.act("resign");
  await ana.answers("rematch", /You offer a rematch/);
  await ben.until(({ offer }) => offer);
  await ben.act("rematch", { accept: true });
  await ana.prints(/You play White/);
  await ana.answers("resign", /You lost/);
  const row = (outcome) => `review \\w+: [\\d-]{10} against Ben, ${outcome} \\(or join ${room}\\)\n`;
  await ana.answers("past", new RegExp(row("lost as White by resignation") + row("won as Black by resignation")));
  await ana.answers("scores", /Ben, won 1, drawn 0, lost 1/);
});

test("a slow game tells its deadline, leads to the next that waits, and is printed by --check", async (t) => {
  const server = await serve(t);
  const [ben, cy] = [await connect(server), await connect(server)];
  const terms = { side: "white", per_move_ms: 3 * 86_400_000 };
  const rooms = [(await ben.create({ name: "Ben", ...terms })).room, (await cy.create({ name: "Cy", ...terms })).room];
  const ana = startConsole(t, [`${server.url}/r/${rooms[0]}`]);
  await ana.prints(/3 days a move[^]*Time for this move: 3 days/);
  await ana.answers(`join ${rooms[1]}\na1b2`, /played a1b2[^]*Another game waits for you: type next/);
  assert.match(await run(t, ["--check"], ana.home), /^room \w+ on \S+, against Ben, your turn, 3 days left\n$/);
  await ana.answers("next\na1b2", /Ben plays White[^]*played a1b2/);
  assert.equal(await run(t, ["--check"], ana.home), "");
  await cy.until(({ ply }) => ply === 1);
  await cy.move("a5b4");
  await ana.prints(/A game against Cy waits for you: your turn/);
});

test("the nearest deadline is the next game, and the computer waits for nobody", async (t) => {
  const server = await serve(t);
  const ana = startConsole(t, [server.url, "--bot", "easy", "--side", "black"]);
  await ana.prints(/Your turn/);
  for (const [name, days] of [["Ben"], ["Cy", 1], ["Dara", 7]]) {
    const { room } = await (await connect(server)).create({ name, side: "white", per_move_ms: days && days * 86_400_000 });
    await ana.answers(`join ${room}`, /Your turn/);
  }
  assert.deepEqual((await run(t, ["--check"], ana.home)).match(/(?<=against )\w+/g), ["Cy", "Dara", "Ben"]);
  await ana.answers("next", /Cy plays White/);
});

test("seats that an older console saved become the player's", async (t) => {
  const server = await serve(t);
  const { room, black, white } = await startGame(server);
  await white.act("resign");
  const home = temporaryFolder();
  const seat = { server: server.url, room, token: black.joined.token, name: "Ana", opponent: "Ben", finished: true };
  mkdirSync(stateFolder(home), { recursive: true });
  writeFileSync(join(stateFolder(home), "console.json"), JSON.stringify({ version: 1, name: "Ana", seats: [seat] }));
  assert.match(await run(t, [server.url], home, "past\n"), /against Ben, won as Black/);
});

test("two consoles on one machine play each other under their own names", async (t) => {
  const server = await serve(t);
  const ana = startConsole(t, [server.url, "--create", "--side", "black", "--name", "Ana"]);
  const [, room] = await ana.prints(/\/r\/(\w+)\n/);
  const ben = startConsole(t, [server.url, "--name", "Ben"], { home: ana.home });
  await ben.answers(`join ${room}`, /You play White\.\nAna plays Black/);
  await ana.prints(/Ben joined as White/);
  await ana.answers("a1b2", /Ana \(Black\) played a1b2/);
});

test("a link that both confirm makes one player, who can then sign the other device out", async (t) => {
  const server = await serve(t);
  const earlier = await joinBen(t, server);
  await earlier.ana.answers("quit", /kept/);
  const { ana, other } = await offerLink(t, server, earlier.ana.home);
  await other.answers("yes", /confirm on the other device/);
  await ana.answers("yes", /Linked/);
  await other.prints(/both devices are Ana/);
  await ana.answers("resume", /You play Black\.\nBen plays White/);

  const [, signOut] = await ana.answers("devices", /^(signout \w+): Sign out kono in a terminal/m);
  await ana.answers(`${signOut}\nyes`, /That device is signed out/);
  await other.prints(/This machine was signed out/);
  await other.answers("games", /no unfinished games/);
});

test("a link that one refuses changes nothing, and a wrong code is refused", async (t) => {
  const { ana, other } = await offerLink(t, await serve(t));
  await ana.answers("no", /The link has ended/);
  await other.prints(/The link has ended/);
  await other.answers("yes\nname", /nothing to confirm[^]*call you Laptop/);
  await other.answers("devices join ZZZZ-ZZZZ", /code|link/);
  await other.answers("devices join ZZ", /code of eight characters/);
});

test("signing out leaves no key, seat or name on the machine", async (t) => {
  const { room, ana } = await joinBen(t, await serve(t));
  ana.send("signout\nyes");
  assert.match((await ana.exits()).stdout, /Signed out\. .*\n$/);
  assert.deepEqual(readdirSync(stateFolder(ana.home)).sort(), ["console.json", "console.lock"]);
  assert.doesNotMatch(readFileSync(join(stateFolder(ana.home), "console.json"), "utf8"), new RegExp(`Ana|${room}`));
});

test("the menu rings and counts when a game begins to wait", async (t) => {
  const server = await serve(t);
  const ana = await openTerminal(["kono", server.url, "--create", "--side", "white", "--clock", "1d", "--bell"]);
  t.after(() => ana.close());
  const [, room] = await ana.shows(/invite: http\S+\/r\/(\w+)/);
  await ana.press("Escape");
  await ana.shows(/Your games +1 unfinished\n/);
  await (await enter(server, room, { name: "Ben" })).move("a1b2");
  await ana.shows(/1 waiting for you[^]*1 unfinished, your turn in 1/);
  assert.equal(await ana.fact("window_bell_flag"), "1");
});
