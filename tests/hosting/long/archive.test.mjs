// The archive of scripts/package, on a newer Debian that has nothing installed.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { BIN } from "../../support/server.mjs";
import { assertHasBothTables, assertServesAGame, listening, start, succeed } from "../checks.mjs";
import { cleanRoot, inside, terminate } from "./debian.mjs";

test("the archive in a bare Debian 13", async (t) => {
  const root = await cleanRoot("trixie");
  const build = dirname(BIN);
  const archive = readdirSync(build).find((name) => /^kono-.*-linux-.*\.tar\.gz$/.test(name));
  await succeed(["tar", "--extract", "--file", join(build, archive), "-C", join(root, "srv")]);
  const top = `/srv/${archive.replace(".tar.gz", "")}`;

  await t.test("serves games, analysis and ssh as an ordinary user", async (t) => {
    const asNobody = "setpriv --reuid nobody --regid nogroup --clear-groups";
    const flags = "--bind 127.0.0.1 --port 0 --ssh-port 0 --notify --data-dir /tmp/data";
    const server = start(inside(root, `exec ${asNobody} ${top}/bin/kono-server ${flags}`));
    const url = await listening(t, server);
    await assertServesAGame(url);
    await assertHasBothTables(url);
    const line = `echo a1b2 | ${top}/bin/kono ${url} --bot easy --side black --name Ana`;
    assert.match(await succeed(inside(root, line)), /played a1b2/);
    assert.equal(await terminate(server), 0);
  });

  await t.test("takes only glibc from the machine", async () => {
    const programs = "bin/kono bin/kono-engine bin/kono-server libexec/kono/kono-ssh";
    const loaded = await succeed(inside(root, `cd ${top} && ldd ${programs}`));
    for (const [, name, file] of loaded.matchAll(/(\S+) => (.*)/g)) {
      assert.ok(file.startsWith(top) || /^lib(c|m|resolv)\.so/.test(name), `${name}: ${file}`);
    }
  });

  await t.test("has the licence of each library", () => {
    const licences = join(root, top, "share/doc/kono/libraries");
    const listed = readFileSync(join(licences, "SOURCES"), "utf8").match(/^[^:]+/gm);
    assert.deepEqual(listed.sort(), readdirSync(join(root, top, "lib/kono")).sort());
    assert.match(readFileSync(join(licences, "libsodium23"), "utf8"), /ISC/);
  });
});
