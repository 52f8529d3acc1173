// Runs the named sections and prints one table. scripts/bench builds for it, and describes it.
import { availableParallelism, cpus } from "node:os";

import { build } from "./build.mjs";
import * as engine from "./engine.mjs";
import { players } from "./server/players.mjs";
import * as server from "./server/sections.mjs";
import { ssh } from "./server/ssh.mjs";
import { stalls } from "./server/stalls.mjs";

const FULL = {
  rounds: 3,
  seconds: 2,
  crowdGames: 9000,
  historyGames: 100_000,
  clubMembers: 100,
  clubGames: 1000,
  churnSeconds: 600,
};
const SMOKE = {
  rounds: 1,
  seconds: 1,
  crowdGames: 900,
  historyGames: 12_000,
  clubMembers: 10,
  clubGames: 10,
  churnSeconds: 5,
};

function table(rows) {
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  const widths = lines[0].map((_, column) =>
    Math.max(...lines.map((cells) => cells[column].length)),
  );
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  return lines
    .map((cells) => `| ${cells.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`)
    .join("\n");
}

const words = process.argv.slice(2);
const scale = words.includes("--smoke") ? SMOKE : FULL;
const sections = { build, ...server, ssh, ...engine, players, stalls };
const rows = [];
for (const name of words.filter((word) => word !== "--smoke")) {
  console.error(`==> Measuring ${name}, ${Math.round(process.uptime())} s into the run`);
  rows.push(...(await sections[name](scale)));
}
console.log(table(rows));
console.log(
  `\n${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}.`,
);
if (scale === SMOKE) console.log("A smoke run: these figures are too rough to quote.");
