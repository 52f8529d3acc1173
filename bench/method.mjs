// How every figure is taken: contestants alternate on cores of their own, and medians are compared.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { runProgram } from "../tests/support/server.mjs";

export const PATIENCE_MS = 600_000;

// The first and last core that we may use, which in a container need not be 0 and 1.
const cores = /^Cpus_allowed_list:(.*)/m
  .exec(readFileSync("/proc/self/status", "utf8"))[1]
  .match(/\d+/g);
export const SERVER_CORE = ["taskset", "--cpu-list", cores[0]];
export const CLIENT_CORE = ["taskset", "--cpu-list", cores.at(-1)];

/** The standard output of a program that must succeed. */
export async function runToEnd(program, args, options) {
  const { code, stdout, stderr } = await runProgram(program, args, {
    patienceMs: PATIENCE_MS,
    ...options,
  });
  assert.equal(code, 0, stderr);
  return stdout;
}

export const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

/** Runs the contestants in turn, `rounds` times over, and gives the median of each one's fields. */
export async function medians(rounds, contestants) {
  const results = contestants.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, contestant] of contestants.entries()) results[i].push(await contestant());
  }
  return results.map((runs) =>
    Object.fromEntries(
      Object.keys(runs[0]).map((name) => [name, median(runs.map((run) => run[name]))]),
    ),
  );
}

const show = (number) => number.toLocaleString("en", { maximumSignificantDigits: 3 });

export const atMost = (bound) => ({ text: `≤ ${show(bound)}`, isMet: (value) => value <= bound });
export const ratioAtMost = (bound) => ({
  text: `≤ ${bound}x`,
  isMet: (value, base) => value <= bound * base,
});
export const ratioAtLeast = (bound) => ({
  text: `≥ ${bound}x`,
  isMet: (value, base) => value >= bound * base,
});

/** A line of the table. `baseline` is `[name, value]` or null. */
export function row(measure, value, baseline, target) {
  const [name, base] = baseline ?? [];
  return {
    Measure: measure,
    Kono: show(value),
    Baseline: baseline ? `${name}: ${show(base)}` : "",
    Ratio: baseline ? `${(value / base).toFixed(2)}x` : "",
    Target: target ? `${target.text}, ${target.isMet(value, base) ? "met" : "MISSED"}` : "",
  };
}
