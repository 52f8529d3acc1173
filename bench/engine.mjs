// The solver and perft beside their plain versions. Each figure is for the whole command.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";

import { startProgram, temporaryFolder } from "../tests/support/server.mjs";
import { atMost, medians, PATIENCE_MS, ratioAtLeast, row, runToEnd } from "./method.mjs";
import { memoryMib } from "./process.mjs";

const PERFT_DEPTH = "9";
const SAMPLE_MS = 20;

async function timeAndPeak(program, args) {
  const began = performance.now();
  const run = startProgram(program, args);
  let peakMib = 0;
  const sampler = setInterval(() => {
    try {
      peakMib = memoryMib(run.child.pid, "VmHWM");
    } catch {
      // It has just ended, and the last sample stands.
    }
  }, SAMPLE_MS);
  const { code, stderr } = await run.finish(PATIENCE_MS);
  clearInterval(sampler);
  assert.equal(code, 0, stderr);
  return { perMinute: 60_000 / (performance.now() - began), peakMib };
}

export async function solver({ rounds }) {
  const solve = (threads) => async () => {
    const folder = temporaryFolder();
    const result = await timeAndPeak("kono-engine", [
      "solve",
      "--threads",
      threads,
      "--data-dir",
      folder,
    ]);
    return { ...result, diskMib: statSync(join(folder, "standard.table")).size / 2 ** 20 };
  };
  const [one, two, plain] = await medians(rounds, [
    solve("1"),
    solve("2"),
    () => timeAndPeak("kono-bench-plain-solver", []),
  ]);
  return [
    row("Solves a minute, one thread", one.perMinute, ["plain", plain.perMinute], ratioAtLeast(3)),
    row(
      "Solves a minute, two threads",
      two.perMinute,
      ["one thread", one.perMinute],
      ratioAtLeast(1.6),
    ),
    row("MiB at the solver's peak", one.peakMib, ["plain", plain.peakMib], atMost(512)),
    row("MiB of table on disk", one.diskMib, null, atMost(16)),
  ];
}

export async function perft({ rounds }) {
  const count = (program, args) => async () => {
    const began = performance.now();
    const total = Number((await runToEnd(program, args)).trimEnd().split("\n").at(-1));
    return { total, millions: total / (performance.now() - began) / 1000 };
  };
  const [kono, plain] = await medians(rounds, [
    count("kono-engine", ["perft", PERFT_DEPTH]),
    count("kono-bench-plain-perft", [PERFT_DEPTH]),
  ]);
  assert.equal(kono.total, plain.total);
  return [
    row(`Million sequences a second, perft ${PERFT_DEPTH}`, kono.millions, [
      "plain",
      plain.millions,
    ]),
  ];
}
