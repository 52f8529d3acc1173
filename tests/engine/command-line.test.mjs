// kono-engine, as a script would use it.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BLOCKADE, START } from "../support/game.mjs";
import { runProgram, solvedTables, temporaryFolder } from "../support/server.mjs";

const WIN_IN_7 = "w..b./...bw/..wbb/wwb.b/bw.w. w";
const AFTER_BLOCKADE = "wwwww/....w/...../w.b.b/bbbbb b";

async function engine(args, { code = 0, ...options } = {}) {
  const folder = args.includes("--data-dir") ? [] : ["--data-dir", await solvedTables()];
  const run = await runProgram("kono-engine", [...args, ...folder], options);
  assert.equal(run.code, code, run.stderr);
  return run;
}

function saved(bytes) {
  const file = join(temporaryFolder(), "game.kono");
  writeFileSync(file, bytes);
  return file;
}

test("it has help and a version, and wrong usage exits 2", async () => {
  assert.match((await engine(["--help"])).stdout, /perft[^]*solve[^]*probe[^]*replay/);
  assert.match((await engine(["--version"])).stdout, /^kono-engine \d+\.\d+\.\d+\n$/);
  for (const args of [[], ["dance"], ["perft"], ["perft", "-1"], ["probe", "--variant", "giant"]]) {
    assert.equal((await engine(args, { code: 2 })).stdout, "");
  }
});

test("perft prints its count alone, for a variant and a position", async () => {
  assert.equal((await engine(["perft", "5"])).stdout, "45180\n");
  assert.equal((await engine(["perft", "5", "--variant", "classic"])).stdout, "45194\n");
  const stuck = "ww.../...../.w.w./bwwwb/bbbbb b";
  assert.equal((await engine(["perft", "6", "--position", stuck])).stdout, "4034\n");
  assert.match((await engine(["perft", "1", "--position", "x b"], { code: 1 })).stderr, /rank/);
});

test("probe values each line, however the file was saved", async () => {
  const text = `# positions\r\n${START.toUpperCase()}\r\n\r\n ${WIN_IN_7} \r\n${AFTER_BLOCKADE}`;
  for (const input of [text, `\ufeff${text}`]) {
    const { stdout } = await engine(["probe"], { input });
    assert.equal(stdout, `${START}\tdraw\n${WIN_IN_7}\twin 7\n${AFTER_BLOCKADE}\tloss 0\n`);
  }
});

test("probe reports a bad line by its number and goes on", async () => {
  const { stdout, stderr } = await engine(["probe"], { input: `${START}\nwww b\n${WIN_IN_7}\n`, code: 1 });
  assert.equal(stdout, `${START}\tdraw\n${WIN_IN_7}\twin 7\n`);
  assert.match(stderr, /^line 2: /);
});

test("text that is not UTF-8 is refused, with how to save it", async () => {
  for (const [command, text] of [[["probe"], START], [["replay", "-"], BLOCKADE]]) {
    const { stdout, stderr } = await engine(command, { input: Buffer.from(text, "utf16le"), code: 1 });
    assert.equal(stdout, "");
    assert.match(stderr, /Save it as UTF-8/);
  }
});

test("--game picks one of a file's games, even of 10,000", async () => {
  const others = `[Event "${"x".repeat(200)}"]\n\n1. a1b2 *\n\n`.repeat(9999);
  const file = saved(`${others}[Event "last"]\n\n${BLOCKADE}\n`);
  assert.equal((await engine(["replay", file, "--game", "10000"])).stdout, `${AFTER_BLOCKADE}\n0-1\n`);
  assert.match((await engine(["replay", file], { code: 1 })).stderr, /holds 10000 games.*--game N/);
  assert.match((await engine(["replay", file, "--game", "10001"], { code: 1 })).stderr, /no game 10001/);
});

test("replay prints the final position and the result", async () => {
  assert.equal((await engine(["replay", saved(BLOCKADE)])).stdout, `${AFTER_BLOCKADE}\n0-1\n`);
  const classic = await engine(["replay", "-", "--variant", "classic"], { input: BLOCKADE });
  assert.equal(classic.stdout, `${AFTER_BLOCKADE}\n*\n`);
});

test("replay names what is wrong with a file", async () => {
  for (const [file, fault] of [
    [saved("1. a1b2 e4d3 2. c1b2"), /Move 2 for Black, "c1b2".*b2 is taken/],
    [saved(" ".repeat(2 ** 20 + 1)), /1 MiB/],
    ["/dev/zero", /64 MiB/],
    [join(temporaryFolder(), "missing.kono"), /missing\.kono.*No such file/],
  ]) {
    assert.match((await engine(["replay", file], { code: 1 })).stderr, fault);
  }
});

test("review lists the move that lost the game, and what was right", async () => {
  const { stdout } = await engine(["review", saved(BLOCKADE)]);
  assert.match(stdout, /^ply 3: Black's a2b1 threw away a draw \(draw became loss 2\); best: \w{4}/m);
  assert.match(stdout, /^Ply 3 decided the game\.\nRight when it mattered: Black 0 of 1, White 1 of 1\.$/m);
  assert.match(stdout, /Mistakes: Black 1, White 0\. Result: 0-1\n$/);
});

test("hint gives a move and its reason, and none once the game is over", async () => {
  assert.equal((await engine(["hint", "-"], { input: "b1c2 a4b3 a2b1" })).stdout, "b3a2\twins in 1 ply\n");
  assert.match((await engine(["hint", saved(BLOCKADE)], { code: 1 })).stderr, /the game is over/);
});

test("a seed gives the puzzle that it has always given", async () => {
  for (const [flags, puzzle] of [
    ["--moves 2 --seed 1", ".bb.w/....w/.wbb./.ww.w/bb.bw w\tb3a2\tblockade"],
    ["--moves 12 --seed 7 --variant classic", ".b.b./b.w.b/.wbwb/...w./wwb.w b\tc1b2\trace"],
    ["--kind play --seed 1", "...bb/.b.b./ww.b./b.b.w/.wwww w\ta3b2\tblockade"],
    ["--kind hold --seed 1", "bbb../w.wb./.b.../w.w.b/wbw.w b\te2d3\tblockade"],
  ]) {
    assert.equal((await engine(["puzzle", ...flags.split(" ")])).stdout, `${puzzle}\n`);
  }
  assert.match((await engine(["puzzle", "--moves", "40"], { code: 1 })).stderr, /no such puzzle/);
});

test("starts prints the sharp starts with no table, and only for the standard variant", async () => {
  const folder = temporaryFolder();
  const { stdout } = await engine(["starts", "--data-dir", folder]);
  assert.match(stdout, /^(([bw.]{5}\/){4}[bw.]{5} b\n){200,}$/);
  assert.deepEqual(readdirSync(folder), []);
  for (const command of [["starts"], ["match", "--sharp"]]) {
    assert.match((await engine([...command, "--variant", "classic"], { code: 1 })).stderr, /only the standard/);
  }
});

test("a match gives the same score for the same seed", async () => {
  const match = (threads) => engine(["match", "perfect", "random", "--games", "20", "--threads", threads]);
  const { stdout } = await match("1");
  assert.match(stdout, /^perfect\trandom\t20\t0\t0\t100\.0%/m);
  assert.equal((await match("2")).stdout, stdout);
});

test("the ladder has each level from each start, with the most wins first", async () => {
  const [, ...steps] = (await engine(["ladder", "--games", "6"])).stdout.trim().split("\n");
  const rows = steps.map((step) => step.split("\t"));
  assert.equal(new Set(rows.map(([level, start]) => level + start)).size, 8);
  const wins = rows.map((row) => Number(row[2]));
  assert.deepEqual(wins, [...wins].sort((a, b) => b - a));
  assert.ok(wins[0] > 0);
  assert.deepEqual(rows.at(-1).slice(0, 3), ["perfect", "sharp", "0"]);
});

test("verify refuses a cut table, and probe rebuilds it", async () => {
  const whole = readFileSync(join(await solvedTables(), "classic.table"));
  const folder = temporaryFolder();
  writeFileSync(join(folder, "classic.table"), whole.subarray(0, whole.length / 2));
  const flags = ["--variant", "classic", "--data-dir", folder];

  assert.match((await engine(["verify", ...flags], { code: 1 })).stderr, /classic\.table/);
  assert.equal((await engine(["probe", ...flags], { input: START })).stdout, `${START}\tdraw\n`);
  assert.match((await engine(["verify", "--sample", "2000", ...flags])).stdout, /^ok: /);
  assert.deepEqual(readdirSync(folder), ["classic.table"]);
});
