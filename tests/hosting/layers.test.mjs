// A part of the code can include only the parts that docs/architecture.md says that it uses.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";

import { BIN, ROOT } from "../support/server.mjs";

/** Each folder's row in the table, as the folders that its last cell names. */
const uses = new Map(
  [
    ...readFileSync(join(ROOT, "docs/architecture.md"), "utf8").matchAll(
      /^\| `([\w/]+)\/` \|.*\|(.*)\|$/gm,
    ),
  ].map(([, folder, cell]) => [folder, [...cell.matchAll(/`(\w+)`/g)].map(([, name]) => name)]),
);
const folderNamed = (name) => [...uses.keys()].find((folder) => folder.split("/").at(-1) === name);
const reachable = (folder) => [folder, ...uses.get(folder).map(folderNamed).flatMap(reachable)];

const headers = execFileSync("find", [...uses.keys(), "-name", "*.hpp"], {
  cwd: ROOT,
  encoding: "utf8",
})
  .trim()
  .split("\n");
const folderOf = (file) => [...uses.keys()].find((folder) => file.startsWith(`${folder}/`));

const PRECOMPILED = / (-Xclang )?-include(-pch)? (-Xclang )?\S+/g;

/** The folders whose headers the real compiler finds when it runs this command. */
function visibleTo({ command, directory }) {
  const probes = headers.map(
    (file) => `#if __has_include(<${file}>)\n"${folderOf(file)}"\n#endif\n`,
  );
  const flags = command.replace(/ -o .*/, "").replace(PRECOMPILED, "");
  const preprocess = `${flags} -E -P -w -x c++ -`;
  const output = execFileSync("sh", ["-c", preprocess], {
    cwd: directory,
    input: probes.join(""),
    encoding: "utf8",
  });
  return new Set(output.match(/[\w/]+/g));
}

test("no source can include a part that its folder does not use", () => {
  const commands = JSON.parse(readFileSync(join(BIN, "../compile_commands.json"), "utf8"));
  const checked = new Set();
  for (const entry of commands) {
    // A unity source is in the build folder, at the same place as the files that it includes.
    const file = relative(entry.file.startsWith(`${entry.directory}/`) ? entry.directory : ROOT, entry.file);
    const folder = folderOf(file);
    if (!folder) continue;
    const visible = visibleTo(entry);
    assert.ok(visible.has("common") || visible.has(folder), `${file} sees nothing`);
    const allowed = reachable(folder);
    assert.deepEqual(
      [...visible].filter((seen) => !allowed.includes(seen)),
      [],
      file,
    );
    checked.add(folder);
  }
  assert.deepEqual(
    [...uses.keys()].filter((folder) => !checked.has(folder)),
    [],
  );
});
