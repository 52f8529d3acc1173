// The programs of $KONO_BIN, built for aarch64, under qemu-user. The argument is their libraries' root.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { BIN, runProgram, serve, TABLES } from "../../support/server.mjs";
import { assertHasBothTables, assertServesAGame } from "../checks.mjs";

const launcher = ["qemu-aarch64", "-L", process.argv[2]];
// The build ran the emulated kono-engine to make these.
const ARM_TABLES = join(BIN, "../tables");

test("aarch64 solves to the same tables, byte for byte", () => {
  for (const file of ["standard.table", "classic.table"]) {
    const [theirs, ours] = [ARM_TABLES, TABLES].map((folder) => readFileSync(join(folder, file)));
    assert.ok(theirs.equals(ours), file);
  }
});

test("its server plays a whole game and reads the tables, and its console takes a seat", async (t) => {
  const server = await serve(t, {
    launcher,
    tables: "unsolved",
    args: ["--tables-dir", ARM_TABLES],
  });
  await assertServesAGame(server.url);
  await assertHasBothTables(server.url);
  const { stdout } = await runProgram("kono", [server.url, "--bot", "perfect", "--side", "black"], {
    launcher,
    env: { XDG_STATE_HOME: server.dataDir },
    input: "a1b2\nresign\n",
  });
  assert.match(stdout, /White wins/);
});
