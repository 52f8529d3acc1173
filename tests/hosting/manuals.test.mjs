// The manuals are not generated, so these tests hold them to what the programs say of themselves.
import assert from "node:assert/strict";
import { test } from "node:test";

import { runProgram } from "../support/server.mjs";
import { readProjectFile } from "./checks.mjs";

const flagsIn = (text) => [...new Set(text.match(/--[a-z][a-z-]+/g))].sort();
const help = async (program, ...args) => (await runProgram(program, [...args, "--help"])).stdout;

function referenceSection(title) {
  const sections = readProjectFile("docs/reference.md").split(/^## /m);
  return sections.find((section) => section.startsWith(title));
}

for (const program of ["kono", "kono-engine", "kono-server"]) {
  test(`the man page of ${program} has exactly its flags, and all its commands`, async () => {
    const page = readProjectFile(`packaging/man/${program}.6`).replaceAll("\\-", "-");
    let helps = await help(program);
    const commands = helps.split("Subcommands:")[1]?.match(/(?<=^ {2})[a-z-]+/gm) ?? [];
    for (const command of commands) {
      assert.match(page, new RegExp(`^\\.TP\\n(\\.BI? |\\\\fB)${command}\\b`, "m"));
      helps += await help(program, command);
    }
    assert.deepEqual(flagsIn(page.replace(/.*systemctl.*/, "")), flagsIn(helps));
  });
}

test("the reference has exactly the server's flags", async () => {
  const documented = flagsIn(`${referenceSection("Flags")} --help --version`);
  assert.deepEqual(documented, flagsIn(await help("kono-server")));
});

test("the table of limits has the server's defaults", async () => {
  const defaults = await help("kono-server");
  const rows = [...referenceSection("Limits").matchAll(/\| ([\d,]+)[^|]*\(`(--[a-z-]+)`\) \|/g)];
  assert.equal(rows.length, 3);
  for (const [, value, flag] of rows) {
    assert.match(defaults, new RegExp(`${flag} N\\W+${value.replace(",", "")}\\b`));
  }
});
