import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import ts from "typescript";

import { SOURCE } from "./source.mjs";

const files = readdirSync(SOURCE, { recursive: true }).filter((name) => /\.tsx?$/.test(name));

/** Imports of types count too, which is why the bundler's own list would not do. */
function importsOf(file) {
  const { importedFiles } = ts.preProcessFile(readFileSync(join(SOURCE, file), "utf8"));
  return importedFiles
    .map(({ fileName }) => join(dirname(file), fileName))
    .flatMap((path) => [`${path}.ts`, `${path}.tsx`, `${path}/index.ts`])
    .filter((path) => files.includes(path));
}

test("no module of the page imports itself through others", () => {
  const done = new Set();
  const circles = [];
  function visit(file, path) {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    else if (!done.has(file)) {
      for (const next of importsOf(file)) visit(next, [...path, file]);
      done.add(file);
    }
  }
  visit("main.tsx", []);
  assert.deepEqual(circles, []);
  assert.ok(done.has("room/announcements.ts"), "The imports were not followed");
});
