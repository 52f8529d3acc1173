// A newcomer's first hour: the last commit, on a Debian that has nothing installed.
// The argument names the release.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { ROOT } from "../../support/server.mjs";
import {
  assertHasBothTables,
  assertServesAGame,
  BUILD_PATIENCE_MS,
  listening,
  start,
  succeed,
} from "../checks.mjs";
import { cleanRoot, inside, terminate } from "./debian.mjs";

const LOCAL = "--bind 127.0.0.1 --port 0";

/** These steps take minutes, so their output is shown as it comes. */
function startShown(command) {
  const run = start(command);
  for (const stream of [run.child.stdout, run.child.stderr])
    stream.pipe(process.stderr, { end: false });
  return run;
}

const secondsSince = (began) => Math.round((performance.now() - began) / 1000);

test("a fresh clone in a clean root", async (t) => {
  const root = await cleanRoot(process.argv[2]);
  await succeed(["git", "clone", "--quiet", pathToFileURL(ROOT).href, join(root, "root/kono")]);
  const inClone = (line) => inside(root, `cd /root/kono && ${line}`);

  await t.test("scripts/run serves a game", async (t) => {
    const began = performance.now();
    const server = startShown(inClone(`exec scripts/run ${LOCAL}`));
    const url = await listening(t, server);
    console.error(`scripts/run served after ${secondsSince(began)} s`);
    await assertServesAGame(url);
    assert.equal(await terminate(server), 0);
  });

  await t.test("cmake --install works straight after scripts/build", async () => {
    await succeed(inClone("scripts/build && cmake --install build"));
  });

  await t.test("scripts/test passes", async () => {
    // The shell stays as process 1, to collect the children of servers that tests kill.
    const { code } = await startShown(inClone("scripts/test; exit")).finish(BUILD_PATIENCE_MS);
    assert.equal(code, 0);
  });

  await t.test("the installed server works with the checkout gone", async (t) => {
    const server = start(inside(root, `rm -r /root/kono && exec kono-server ${LOCAL}`));
    const url = await listening(t, server);
    await assertServesAGame(url);
    await assertHasBothTables(url);
    assert.equal(await terminate(server), 0);
  });
});
