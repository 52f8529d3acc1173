// The console is held to the same table.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { importSource } from "./source.mjs";

const TABLE = new URL("../support/pending-actions.json", import.meta.url);
const { fateOf } = await importSource("room/action.ts");

function snapshotOf({ moves: text, ...state }) {
  const moves = text.match(/\S+/g) ?? [];
  return { moves, state: { offer: null, result: null, ply: moves.length, ...state } };
}

for (const { name, request, before, after, then } of JSON.parse(readFileSync(TABLE)).cases) {
  test(`${name}: ${then}`, () => {
    const action = { request, side: "black", seen: snapshotOf(before).state };
    assert.equal(fateOf(action, snapshotOf(after)), then);
  });
}
