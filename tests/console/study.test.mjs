// Puzzles, other moves tried in a review, records opened from a file, and sharp starts.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { api, query } from "../support/http.mjs";
import { serve, temporaryFolder } from "../support/server.mjs";
import { joinBen, startConsole } from "./piped.mjs";
import { openTerminal } from "./terminal.mjs";

/** A home folder with a game in which Black walks into a blockade. */
function homeWithRecord() {
  const home = temporaryFolder();
  writeFileSync(join(home, "game.kono"), '[Black "Ana"]\n[White "Ben"]\n1. b1c2 a4b3 2. a2b1 b3a2');
  return home;
}

test("a puzzle counts a wrong try, answers right moves and names its theme", async (t) => {
  const server = await serve(t, { tables: true });
  const ana = startConsole(t, [server.url]);
  async function movesAfter(line, words) {
    const [, position] = await ana.answers(line, new RegExp(`Position: (.*)\n.*${words}`));
    return (await api(server, query("/api/analysis", { position }), "Analysis")).moves.map(({ move }) => move);
  }
  const first = await movesAfter("puzzle 2", "win in 2 moves");
  await ana.answers(first.at(-1), /[Tt]ry again/);
  const second = await movesAfter(first[0], "wins in 2 moves\\. \\w+ (answers|passes)");
  await ana.answers(second[0], /Solved, after 1 wrong try\. The theme: (blockade|race)/);
  const [holds] = await movesAfter("puzzle hold", "only one move holds");
  await ana.answers(holds, /Solved\./);
  await ana.answers("puzzle 99", /from 1 to 12/);
});

test("a record is reviewed from its file, and other moves are tried at its mistake", async (t) => {
  const { port } = await serve(t, { tables: true });
  const ana = startConsole(t, ["game.kono"], { home: homeWithRecord(), env: { KONO_PORT: `${port}` } });
  const [, better] = await ana.prints(/Review of Ana \(Black\) v Ben[^]*2\. a2b1 by Black turned a draw into a loss\. Better was (\w{4})/);
  await ana.answers("try", /in place of 2\. a2b1/);
  await ana.answers("a2b1", /a2b1 loses in 1 move\. There was a draw\. White answers b3a2\. White wins by blockade/);
  await ana.answers(`takeback\n${better}`, new RegExp(`${better} draws\\. White answers`));
  await ana.answers("try 2...", /for White, in place of 2\.\.\. b3a2/);
  await ana.answers("try 9", /no such move/);
});

test("a file of many games is listed in parts, and one is picked by its number", async (t) => {
  const { port } = await serve(t, { tables: true });
  const options = { home: temporaryFolder(), env: { KONO_PORT: `${port}` } };
  const games = Array.from({ length: 10_000 }, (_, index) => `[Black "B${index + 1}"]\n[Event "${"x".repeat(100)}"]\n\n1. b1c2 1-0\n`);
  games[1] = '[Black "Ana"]\n1. a1a2\n';
  writeFileSync(join(options.home, "my games.kono"), games.join("\n"));
  const ana = startConsole(t, ["my games.kono"], options);
  await ana.prints(/holds 10000 games\.\nreview my games\.kono 1: B1 v Unknown, 1-0\n.* 2: A record that cannot be read/);
  const [more] = await ana.prints(/^review.*from 101/m);
  const [pick] = await ana.answers(more, /^review.* 200(?=: B200 v)/m);
  await ana.answers(pick, /Review of B200 /);
  const last = startConsole(t, ["my games.kono", "--game", "10000"], { ...options, script: "" });
  assert.match((await last.exits()).stdout, /Review of B10000 /);
});

test("a bad or missing record is refused by its cause", async (t) => {
  const server = await serve(t);
  await server.stop();
  const options = { home: homeWithRecord(), env: { KONO_PORT: `${server.port}` }, script: "" };
  writeFileSync(join(options.home, "bad.kono"), "1. a1a2");
  assert.match((await startConsole(t, ["bad.kono"], options).exits(1)).stderr, /^bad\.kono: .*a1a2/);
  assert.match((await startConsole(t, ["no.kono"], options).exits(1)).stderr, /Cannot read no\.kono: No such file/);
});

test("on the full screen, a move is tried in a review, which keeps its place", async (t) => {
  const { port } = await serve(t, { tables: true });
  const ana = await openTerminal(["kono", "game.kono"], { home: homeWithRecord(), env: { KONO_PORT: `${port}` } });
  t.after(() => ana.close());
  await ana.shows(/by Black turned a draw into a loss/);
  await ana.press("Right", "Enter");
  await ana.shows(/Try another move for White/);
  await ana.enter("b3a2");
  await ana.shows(/b3a2 wins in 1 move/);
  await ana.press("Escape");
  await ana.shows(/After 2\. a2b1: White wins in 1 move/);
});

test("a lost game leads to the move that decided it, and a record of it is judged alike", async (t) => {
  const { ana, ben } = await joinBen(t, await serve(t, { tables: true }));
  ana.send("warnings off");
  for (const [mine, bens] of [["b1c2", "a4b3"], ["a2b1", "b3a2"]]) {
    ana.send(mine);
    await ben.until(({ last }) => last === mine);
    await ben.move(bens);
    await ana.prints(new RegExp(`played ${bens}`));
  }
  await ana.prints(/The game turned at move 2\. Type review to see it/);
  const [review] = await ana.answers("review", /At the start[^]*Type try.*\n/);
  assert.match(review, /a2b1 by Black.* \d+ of \d+ moves are safe\. This move decided the game\.\n.*Black was right \d of \d/);
  assert.equal((await ana.answers("save g.kono\nreview g.kono", /At the start[^]*Type try.*\n/))[0], review);
});

test("a draw offers a sharp start, and a game against the computer has no invite", async (t) => {
  const server = await serve(t);
  const { ana, ben } = await joinBen(t, server);
  ben.send({ type: "draw" });
  await ana.prints(/Ben offers a draw/);
  await ana.answers("accept", /Type sharp for a new game/);
  await ana.answers("sharp", /sharp start\)[^]*Invite link/);
  const { stdout } = await startConsole(t, [server.url, "--bot", "easy", "--sharp"], { script: "" }).exits();
  assert.match(stdout, /sharp start\)/);
  assert.doesNotMatch(stdout, /invite/i);
});

test("all of a player's games are downloaded, opened again, and summed up in a trend", async (t) => {
  const { ana, ben } = await joinBen(t, await serve(t, { tables: true }));
  await ana.answers("warnings off\nb1c2", /played b1c2/);
  await ben.until(({ ply }) => ply === 1);
  await ben.move("a4b3");
  await ana.prints(/played a4b3/);
  await ana.answers("a2b1\nresign\npast", /You got \d+% of the choices that mattered right in your last game\.\n.*, right \d of \d/);
  await ana.answers("computer easy black\nb1c2\nresign\ndownload", /Saved your games as kono-games\.kono/);
  const [pick] = await ana.answers("review kono-games.kono", /(?<=holds 2 games[^]*)review kono-games\.kono \d(?=: \S+ Ana v Ben, 0-1)/);
  await ana.answers(pick, /Review of Ana \(Black\) v Ben/);
});
