// The server's benchmarks. Each takes the scale of the run and gives rows of the table.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { SHUFFLE } from "../../tests/support/game.mjs";
import { solvedTables, startProgram } from "../../tests/support/server.mjs";
import {
  atMost,
  CLIENT_CORE,
  median,
  medians,
  ratioAtLeast,
  ratioAtMost,
  row,
} from "../method.mjs";
import { cpuMicroseconds, descriptors, memoryMib, wakeUps } from "../process.mjs";
import { flagged, load, withFloor, withKono, withWs } from "./contestants.mjs";
import { noGames, storedGames } from "./history.mjs";
import { gatherLeague } from "./league.mjs";
import { addSpectators, connectPair, play, Player, startGame, times } from "./player.mjs";

const FLAT_OUT_GAMES = 200;
const SETTLE_MS = 1200;

const microsecondsAMove = ({ moves_per_cpu_s }) => 1e6 / moves_per_cpu_s;

/** The server's CPU time for one `action`, in microseconds. */
async function costOf(server, count, action) {
  const before = cpuMicroseconds(server.pid);
  for (let i = 0; i < count; i++) await action();
  return (cpuMicroseconds(server.pid) - before) / count;
}

export async function throughput({ rounds, seconds }) {
  const flatOut = load(FLAT_OUT_GAMES, seconds);
  const results = await medians(2 * rounds - 1, [
    () => withKono(flatOut),
    () => withKono(flatOut, flagged("--no-full-sync")),
    () => withFloor(flatOut),
    () => withWs(flatOut),
  ]);
  const [kono, unsynced, floor, ws] = results.map((result) => result.moves_per_cpu_s);
  const what = `Moves a CPU second, ${FLAT_OUT_GAMES} games flat out`;
  return [
    row(what, kono, ["--no-full-sync", unsynced], ratioAtLeast(0.85)),
    row("The same with --no-full-sync", unsynced, ["floor", floor], ratioAtLeast(0.6)),
    row("The same with --no-full-sync", unsynced, ["ws", ws], ratioAtLeast(2)),
  ];
}

export async function crowd({ rounds, seconds, crowdGames: games }) {
  const paced = (count) => load(count, seconds + 2, 1000);
  const [kono, floor, tenth] = await medians(rounds, [
    () => withKono(paced(games)),
    () => withFloor(paced(games)),
    () => withKono(paced(games / 10)),
  ]);
  const among = `${games} games at a move a second`;
  return [
    row(
      `Moves served a second, ${among}`,
      kono.moves_per_s,
      ["floor", floor.moves_per_s],
      ratioAtLeast(0.99),
    ),
    row(`KiB a connection, ${among}`, kono.kib_per_connection, null, atMost(7)),
    row(
      `p99 delay in ms, ${among}`,
      kono.p99_ms,
      ["floor", floor.p99_ms],
      atMost(floor.p99_ms + 10),
    ),
    row(
      `CPU µs a move, ${among}`,
      microsecondsAMove(kono),
      [`${games / 10} games`, microsecondsAMove(tenth)],
      ratioAtMost(1),
    ),
  ];
}

/** Start-up is short and noisy, so it gets more rounds. It includes starting the process. */
async function startUpTimes(rounds, folders) {
  const start = (data) => () => withKono(({ startMs }) => ({ startMs }), { data, tables: true });
  await solvedTables();
  return medians(3 * rounds, folders.map(start));
}

async function leave(players) {
  await Promise.all(players.map((player) => player.close()));
  await pause(SETTLE_MS);
}

async function playOneGame(port) {
  const pair = await connectPair(port);
  await startGame(pair);
  await play(pair);
  await leave(pair);
}

export async function idle({ rounds, seconds }) {
  const [{ startMs }] = await startUpTimes(rounds, [null]);
  const watch = async ({ pid, port }) => {
    // One game first, so that any timer that it leaves behind is counted.
    await playOneGame(port);
    const before = wakeUps(pid);
    await pause(3000 * seconds);
    return [memoryMib(pid), (wakeUps(pid) - before) / (3 * seconds)];
  };
  const [mib, wakeUpsASecond] = await withKono(watch, { tables: true });
  return [
    row("Ms from starting to listening", startMs, null, atMost(100)),
    row("MiB resident when idle", mib, null, atMost(16)),
    row("Wake-ups a second when idle", wakeUpsASecond, null, atMost(1)),
  ];
}

export async function history(scale) {
  const { rounds, seconds, historyGames } = scale;
  const folders = [await storedGames(scale), await noGames()];
  const use = async (server) => {
    const pair = await connectPair(server.port);
    await times(20, async () => startGame(await connectPair(server.port), { public: true }));
    return {
      lobby: await costOf(server, 1000, () => pair[0].ask({ type: "list" }, ({ rooms }) => rooms)),
      joining: await costOf(server, 300, () => startGame(pair)),
      move: microsecondsAMove(await load(FLAT_OUT_GAMES, seconds)(server)),
    };
  };
  const starts = await startUpTimes(rounds, folders);
  const costs = await medians(
    rounds,
    folders.map((data) => () => withKono(use, { data })),
  );
  const compare = (what, [full, empty], field) =>
    row(
      `${what}, ${historyGames} games stored`,
      full[field],
      ["none", empty[field]],
      ratioAtMost(1.2),
    );
  return [
    compare("Ms to start", starts, "startMs"),
    compare("CPU µs to list the lobby", costs, "lobby"),
    compare("CPU µs to create and join", costs, "joining"),
    compare("CPU µs a move", costs, "move"),
  ];
}

export async function spectators({ rounds }) {
  const watchedBy = (count) => async (server) => {
    const pair = await connectPair(server.port);
    const room = await startGame(pair);
    const arrive = async () => {
      await addSpectators(server.port, room, count);
      await pause(SETTLE_MS);
    };
    return {
      arrival: (await costOf(server, 1, arrive)) / count,
      move: (await costOf(server, 10, () => play(pair, SHUFFLE))) / 4 / count,
    };
  };
  const [many, few] = await medians(
    rounds,
    [1000, 250].map((count) => () => withKono(watchedBy(count))),
  );
  return [
    row("CPU µs an arrival, 1000 spectators", many.arrival, ["250", few.arrival], ratioAtMost(1.2)),
    row(
      "CPU µs a move for each of 1000 spectators",
      many.move,
      ["250", few.move],
      ratioAtMost(1.2),
    ),
  ];
}

/** Measures while a script of this folder keeps the server busy. */
async function during(script, args, measure) {
  // It gets only the time that the load generator leaves, or we would measure that one's delay.
  const launcher = [...CLIENT_CORE, "chrt", "--idle", "0"];
  const file = fileURLToPath(new URL(script, import.meta.url));
  const env = { KONO_BIN: process.env.KONO_BIN };
  const run = startProgram(process.execPath, [file, ...args.map(String)], { launcher, env });
  await run.printed(/ready/, "stdout");
  const result = await measure(run);
  assert.equal(run.exit, null, run.stderr);
  run.child.kill();
  await run.finish();
  return result;
}

export async function neighbours(scale) {
  const { rounds, seconds, historyGames } = scale;
  const steady = load(FLAT_OUT_GAMES, seconds, 100);
  const options = { tables: true, data: await storedGames(scale) };
  const beside = (kind) => (server) =>
    during("neighbour.mjs", [kind, server.port, server.dataDir], () => steady(server));
  const kinds = {
    spectators: "1000 spectators",
    bots: "100 bots",
    analysis: "analysis",
    backup: "backups",
    download: `downloads of ${historyGames / 10} games`,
  };
  const [floor, alone, ...others] = await medians(rounds, [
    () => withFloor(steady),
    ...[steady, ...Object.keys(kinds).map(beside)].map(
      (measure) => () => withKono(measure, options),
    ),
  ]);
  const compare = (what, { p99_ms }, name, base) =>
    row(`p99 delay in ms beside ${what}`, p99_ms, [name, base.p99_ms], atMost(base.p99_ms + 10));
  return [
    compare("checkpoints", alone, "floor", floor),
    ...Object.values(kinds).map((what, i) => compare(what, others[i], "alone", alone)),
  ];
}

export async function club({ rounds, seconds, clubGames }) {
  const steady = load(FLAT_OUT_GAMES, 2 * seconds, 100);
  const [alone, beside] = await medians(rounds, [
    () => withKono(steady),
    () => withKono((server) => during("club.mjs", [server.port, clubGames], () => steady(server))),
  ]);
  return [
    row(
      `p99 delay in ms beside a club of 64, ${clubGames} games into its event`,
      beside.p99_ms,
      ["alone", alone.p99_ms],
      atMost(alone.p99_ms + 10),
    ),
  ];
}

export async function league({ rounds, seconds }) {
  const memory = async (server) => {
    await playOneGame(server.port);
    const before = memoryMib(server.pid);
    const { members, start } = await gatherLeague(server);
    await start();
    await leave(members);
    return memoryMib(server.pid) - before;
  };
  const steady = load(FLAT_OUT_GAMES, seconds, 100);
  const starting = (server) =>
    during("neighbour.mjs", ["league", server.port], async (run) => {
      const result = await steady(server);
      assert.match(run.stdout, /started/, "The league must start while the games are measured.");
      return result;
    });
  const [alone, beside] = await medians(rounds, [() => withKono(steady), () => withKono(starting)]);
  return [
    row("MiB that a league of 100 adds to an idle server", await withKono(memory), null, atMost(2)),
    row(
      "p99 delay in ms beside the start of that league",
      beside.p99_ms,
      ["alone", alone.p99_ms],
      atMost(alone.p99_ms + 10),
    ),
  ];
}

/** There are many kinds, so each gets one round. */
export async function abuse({ seconds }) {
  // The other games come from one address too, so they stay within its limits.
  const steady = async (server) => ({
    ...(await load(60, 2 * seconds, 400)(server)),
    mib: memoryMib(server.pid, "VmHWM"),
  });
  const beside = (kind) => (server) =>
    during("abuser.mjs", [kind, server.port, 20 * seconds], () => steady(server));
  const kinds = {
    records: "records of 1 MiB",
    messages: "floods of costly messages",
    fragments: "messages that never end",
    rematches: "rematches on 190 connections",
    unread: "joins that are never read",
    chat: "chat on 190 connections",
    rooms: "rooms left with clocks and chat",
    lobby: "invites and lists",
    club: "changes to a full club that it follows",
    reviews: "reviews and puzzles",
    players: "a few players on 190 connections",
    sockets: "1100 HTTP connections",
  };
  const [alone, ...abused] = await medians(
    1,
    [steady, ...Object.keys(kinds).map(beside)].map(
      (measure) => () => withKono(measure, { args: [], tables: true }),
    ),
  );
  return Object.values(kinds).flatMap((what, i) => [
    row(
      `p99 delay in ms beside ${what}`,
      abused[i].p99_ms,
      ["alone", alone.p99_ms],
      atMost(alone.p99_ms + 10),
    ),
    row(`Peak MiB beside ${what}`, abused[i].mib, ["alone", alone.mib], atMost(alone.mib + 64)),
  ]);
}

/** Against the kono-server that KONO_BEFORE names, such as the last release. */
export async function before({ rounds, seconds }) {
  const program = process.env.KONO_BEFORE;
  assert.ok(program, "Set KONO_BEFORE to the path of the kono-server to compare with.");
  const flatOut = load(FLAT_OUT_GAMES, seconds);
  const [now, then] = await medians(5 * rounds, [
    () => withKono(flatOut),
    () => withKono(flatOut, { program, ...flagged("--full-sync") }),
  ]);
  const what = `Moves a CPU second, ${FLAT_OUT_GAMES} games flat out`;
  return [row(what, now.moves_per_cpu_s, ["before", then.moves_per_cpu_s], ratioAtLeast(0.95))];
}

/** Two players and a spectator come, chat, play a game or half of one, and leave. */
async function visit(port, number) {
  const pair = await connectPair(port);
  const clock = number % 3 === 0 ? { initial_ms: 5000, increment_ms: 0 } : undefined;
  const room = await startGame(pair, { clock, public: number % 2 === 0 });
  const watcher = await Player.connect(port);
  await watcher.join(room);
  await watcher.ask({ type: "chat", text: "Good luck" }, ({ text }) => text);
  await play(pair, number % 5 === 0 ? SHUFFLE : undefined);
  await pause(200);
  await Promise.all([...pair, watcher].map((player) => player.close()));
}

export function churn({ churnSeconds }) {
  return withKono(async ({ pid, port }) => {
    let visits = 0;
    // The first fifth warms caches up; the second and the last are compared.
    const fifths = [];
    while (fifths.length < 5) {
      const end = Date.now() + (churnSeconds * 1000) / 5;
      const samples = [];
      await times(20, async () => {
        while (Date.now() < end) {
          await visit(port, visits++);
          samples.push(memoryMib(pid));
        }
      });
      await pause(SETTLE_MS);
      fifths.push({ mib: median(samples), files: descriptors(pid) });
    }
    const [, early, , , late] = fifths;
    const after = `after ${visits} games in ${churnSeconds} s`;
    return [
      row(`MiB resident ${after}`, late.mib, ["early", early.mib], ratioAtMost(1.05)),
      row(`Descriptors ${after}`, late.files, ["early", early.files], ratioAtMost(1)),
    ];
  });
}
