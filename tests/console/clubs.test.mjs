// Clubs, challenges and events in the console, in both modes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { hostOf } from "../support/host.mjs";
import { UNLIMITED, serve } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { startConsole } from "./piped.mjs";
import { openTerminal } from "./terminal.mjs";

/** Ana has made a club in line mode. `arrive` brings in another console. */
async function makeClub(t) {
  const server = await serve(t, UNLIMITED);
  const ana = startConsole(t, [server.url, "--name", "Ana"]);
  const [, code] = await ana.answers("club new Tuesdays", /Link to the club.*\/c\/(\w{12})\n/);
  const link = `${server.url}/c/${code}`;
  async function arrive(name) {
    const member = startConsole(t, [link, "--name", name]);
    await member.prints(/Club Tuesdays/);
    await ana.prints(/joined the club/);
    return member;
  }
  return { server, code, link, ana, arrive };
}

async function playByResigning(winner, loser) {
  winner.send("ready");
  await loser.answers("ready", /You play/);
  await loser.answers("resign", /You lost/);
  await winner.prints(/You won/);
}

test("a member chats, is challenged while away, and finds the club again by its code", async (t) => {
  const { server, code, ana, arrive } = await makeClub(t);
  const ben = await arrive("Ben Lee");
  ben.send("say hello all");
  await ana.prints(/Ben Lee \(club\): hello all/);
  await ben.answers("leave", /club \w{12}: Tuesdays/);
  await ana.answers("challenge ben lee 5+3", /Waiting for Ben Lee to accept/);
  await ben.prints(/Ana challenges you \(standard, 5\+3\)/);
  await ben.answers("decline\nquit", /You have declined/);
  await ana.prints(/The challenge was declined/);

  await ana.answers("challenge Ben Lee white sharp", /Waiting for Ben Lee/);
  const again = startConsole(t, [code], { home: ben.home, env: { KONO_PORT: `${server.port}` } });
  await again.prints(/Ana challenges you/);
  await again.answers("accept", /sharp start\)\. You play Black/);
  await ana.prints(/Ben Lee joined as Black/);
});

test("an event pairs those who are ready, across a killed server, and ends with a winner and a CSV", async (t) => {
  const { server, ana, arrive } = await makeClub(t);
  const [ben, cy] = [await arrive("Ben"), await arrive("=1+1")];
  await ben.answers("event start", /organiser/);
  await ana.answers("event start 5+3", /An event has begun \(standard, 5\+3\)/);
  await playByResigning(ana, ben);
  await cy.prints(/Standings: Ana 1, Ben 0/);
  await ben.answers("rematch", /no takeback or rematch/);

  await server.kill();
  await server.restart();
  for (const each of [ana, ben, cy]) await each.prints(/Reconnected/);
  await ana.answers("ready", /You are ready.* Yet to play: =1\+1\./);
  const [, room] = await cy.answers("ready", /Room (\w+) .*You play/);
  await ana.answers(`organise decide ${room} draw\nyes`, /by the organiser's ruling/);
  await playByResigning(ben, cy);
  await ana.prints(/Everyone in the event has met/);
  await ana.answers("event end\nyes", /The event is over\. Ana won the event with 1\.5 points/);
  await ben.answers("standings", /1\. Ana, 1\.5 of 2, SB 1\.25\n.*2\. Ben, 1 of 2/);
  const [, file] = await ben.answers("event csv", /Saved the results as (\S+)/);
  assert.match(readFileSync(join(ben.home, file), "utf8"), /Ana/);
  await ben.answers("club past", /Event, won by Ana\n(review .*\n){3}/);
});

test("an organiser gives a returning member their place, and manages the club", async (t) => {
  const { link, ana, arrive } = await makeClub(t);
  const old = await arrive("Ben");
  await old.answers("say oops\nquit", /: oops/);
  await old.exits();
  const ben = await arrive("Ben");
  await ben.answers("club claim Ben", /An organiser must confirm/);
  await ana.prints(/Ben \(2\) asks for Ben's place/);
  ana.send("organise confirm Ben (2)");
  await ben.prints(/Ben's place has moved to a newcomer, as Ana confirmed/);
  await ana.prints(/Ben is no longer in the club/);

  await ana.answers("organise rename Ben Benjamin", /Ben is now Benjamin/);
  const [erase] = await ana.answers("organise erase", /organise erase \d+(?=: Ben.*: oops)/);
  await ana.answers(erase, /The line is deleted/);
  await ana.answers("organise chat off", /chat is off/);
  await ben.answers("say anyone?", /Not sent: your message "anyone\?"/);
  await ana.answers("organise relink\nyes", /The club has a new link/);
  await startConsole(t, [link], { script: "" }).exits(1);
  await ana.answers("organise remove Benjamin\nyes", /Benjamin is removed/);
  await ben.prints(/You were removed from Tuesdays/);
  await ana.answers("organise delete\nyes\nmembers", /Tuesdays was deleted[^]*No club is open/);
});

test("claims are withdrawn and refused, a game is voided, and the role is shared and handed on", async (t) => {
  const { ana, arrive } = await makeClub(t);
  const [ben, cy, gone] = [await arrive("Ben"), await arrive("Cy"), await arrive("Dara")];
  gone.send("quit");
  await gone.exits();
  await cy.answers("club claim Dara", /An organiser must confirm/);
  await ana.prints(/Cy asks for Dara's place/);
  await cy.answers("club unclaim\nclub", /Club Tuesdays/);
  await ana.answers("organise confirm Cy", /No member|no longer asks/);
  ben.send("club claim Dara");
  await ana.prints(/Ben asks for Dara's place/);
  await ana.answers("organise refuse Ben", /The request is refused/);

  await ana.answers("event start", /An event has begun/);
  ben.send("ready");
  const [, room] = await cy.answers("ready", /Room (\w+) .*You play/);
  await ana.answers(`organise decide ${room} void\nyes`, /The game is void/);
  ben.send("ready");
  await cy.answers("ready", /You play/);

  await ana.answers("club leave", /and make Ben its organiser\?/);
  await ana.answers("yes", /You have left Tuesdays/);
  await ben.prints(/Ben is now an organiser/);
  ben.send("organise promote Cy\nyes");
  await cy.prints(/Cy is now an organiser/);
});

test("a Guest is asked for a name, and sees what the host deletes go", async (t) => {
  const { server, link, ana } = await makeClub(t);
  const guest = await openTerminal(["kono", link]);
  t.after(() => guest.close());
  await guest.shows(/Give your name/);
  await guest.press("Enter");
  await guest.enter("Jun");
  await guest.shows((screen) => /2 of 2 here/.test(screen) && !/Give your name/.test(screen));

  ana.send("challenge Jun");
  await guest.shows(/Ana challenges you/);
  await guest.enter("accept");
  await ana.prints(/Jun joined as/);
  await ana.answers("say something rude", /something rude/);
  await guest.shows(/something rude/);
  const host = await hostOf(server);
  const [{ room }] = (await host.ask("rooms", "HostGames")).items;
  await host.send("DELETE", `rooms/${room}/chat?line=1`);
  await guest.shows((screen) => !/something rude/.test(screen));
  await host.send("DELETE", `rooms/${room}`);
  await guest.shows(/The host has deleted room/);
});

test("the club's page shows boards and chat, and an event is played from it", async (t) => {
  const { link, ana, arrive } = await makeClub(t);
  const ben = await arrive("Ben");
  const cy = await openTerminal(["kono", link, "--name", "Cy"]);
  t.after(() => cy.close());
  await cy.shows(/Tuesdays +3 of 3 here/);
  await cy.enter("\thello");
  await ana.prints(/Cy \(club\): hello/);
  await ana.answers("event start", /An event has begun/);
  ana.send("ready");
  await ben.answers("ready", /You play/);
  await cy.shows(/● ● ● ● ●[^]*Ready for a game[^]*Cy: hello/);

  await cy.press("Home", "Enter");
  await cy.shows(/Ready: your game will open by itself/);
  await ben.answers("resign\nready", /Cy plays/);
  await ben.answers("resign", /You lost/);
  await cy.shows(/You won by[^]*Esc club +ready/);
  await cy.press("Escape");
  await cy.shows(/Yet to play: Ana\./);
  await cy.enter("standings");
  await cy.shows(/3\. Ben +0\/2 +0 +0 0 x/);

  ben.send("challenge Cy");
  await cy.shows(/a accept, d decline: Ben challenges you/);
  await cy.type("a");
  await ben.prints(/Cy joined as/);
});

test("a league is played by members who are never online together, and a ruling can be changed", async (t) => {
  const { link, ana, arrive } = await makeClub(t);
  const ben = await arrive("Ben");
  await ana.answers("event start 3d called Spring", /Spring has begun \(standard, 3 days a move\)\. Type ready to join/);
  await ben.answers("ready", /You have joined the league/);
  await ben.answers("leave\nquit", /Connected/);
  await ben.exits();
  await ana.answers("ready", /game against Ben (waits for you|has begun)/);
  const [, room] = await ana.answers("standings", /join (\w+): \w+ v \w+, \w+ to move, 3 days left/);
  const { stdout } = await startConsole(t, [link], { home: ben.home, script: "resume\nresign\n" }).exits();
  assert.match(stdout, /You lost/);
  await ana.prints(/Everyone in the league has met\. First place: Ana/);
  await ana.answers(`organise decide ${room} draw\nyes`, /An organiser has ruled on \w+ v \w+: a draw/);
  await ana.answers("standings", /Ana, 0\.5 of 1/);
  await ana.answers("organise name Fridays", /The club is now Fridays/);
});

test("a timed event is started from the form, and counts down in its games, as their first move does", async (t) => {
  const { link, ana } = await makeClub(t);
  const cy = await openTerminal(["kono", link, "--name", "Cy"]);
  t.after(() => cy.close());
  await ana.prints(/Cy joined the club/);
  ana.send("organise promote Cy\nyes");
  await cy.shows(/Start an event/);
  await cy.press("End", "Up", "Up", "Enter", "Down", "Right");
  await cy.shows(/< Timed session >\s+Length +30m/);
  await cy.press("Home", "Enter");
  await ana.prints(/An event has begun \(standard, 3\+2\)/);
  await ana.answers("ready", /The event ends in 30 minutes/);
  await cy.enter("ready");
  await cy.shows(/Event ends in 29:\d\d +Room[^]*A first move is due in 0:5\d/);
  await ana.answers("abort", /The game was aborted by Ana/);
  await ana.answers("event end\nyes\nevent start for 1s", /An event has begun[^]*The event is over/);
});

test("a claim reaches an organiser who is elsewhere, and its maker is not urged to play", async (t) => {
  const { link, ana, arrive } = await makeClub(t);
  const old = await arrive("Ben");
  old.send("quit");
  await old.exits();
  const ben = await arrive("Newcomer");
  await ana.answers("event start\nleave", /Connected/);
  await ben.answers("club claim Ben", /An organiser must confirm/);
  const [open] = await ana.prints(/(?<=asks for Ben's place in a club of yours\. Type )club \w+/);
  const shown = async () => /yet to confirm your place[^]*/.exec((await ben.answers("club", /Club [^]*End my membership/))[0]);
  const [menu] = await poll(shown, "the claim to show");
  assert.doesNotMatch(menu, /ready/i);
  await ana.answers(`${open}\norganise confirm Newcomer`, /place has moved/);
  const again = startConsole(t, [link], { home: old.home });
  await again.prints(/has moved to another device\. Join as a new member\?/);
  await again.answers("yes", /Club Tuesdays/);
});
