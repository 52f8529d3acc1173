import assert from "node:assert/strict";
import { existsSync, readdirSync, renameSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { BIN, temporaryFolder } from "../support/server.mjs";
import { assertHasBothTables, assertServesAGame, listening, start, succeed } from "./checks.mjs";

test("an installed server works from any folder, can be moved, and never has to solve", async (t) => {
  const [first, prefix] = ["first", "moved here"].map((name) => join(temporaryFolder(), name));
  // Naming the default component spares the manifest of a real install, which root may own.
  await succeed([
    "cmake",
    "--install",
    dirname(BIN),
    "--prefix",
    first,
    "--component",
    "Unspecified",
  ]);
  renameSync(first, prefix);

  const programs = readdirSync(join(prefix, "bin")).sort();
  assert.deepEqual(programs, ["kono", "kono-engine", "kono-server", "kono-setup"]);
  for (const file of [
    ...["kono", "kono-engine", "kono-server"].map((program) => `share/man/man6/${program}.6`),
    "share/man/man8/kono-setup.8",
    "share/kono/schema.json",
    "lib/systemd/system/kono.service",
  ]) {
    assert.ok(existsSync(join(prefix, file)), file);
  }

  const flags = ["--bind", "127.0.0.1", "--port", "0", "--data-dir", temporaryFolder()];
  // It would not start if it could not find kono-ssh and the console.
  const server = start([join(prefix, "bin/kono-server"), ...flags, "--ssh-port", "0"], {
    cwd: "/",
  });
  const url = await listening(t, server);
  await assertServesAGame(url);
  await assertHasBothTables(url);
  server.child.kill("SIGTERM");
  assert.equal((await server.finish()).code, 0);
});
