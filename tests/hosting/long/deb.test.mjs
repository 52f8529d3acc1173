import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { START } from "../../support/game.mjs";
import { assertHasBothTables, assertServesAGame, listening, start, succeed } from "../checks.mjs";
import { cleanRoot, inside, makeDeb, terminate } from "./debian.mjs";

test("the Debian package in a clean root", async (t) => {
  const root = await cleanRoot();
  const shell = (line) => succeed(inside(root, line));
  await makeDeb(join(root, "srv"));
  await shell(
    "apt-get update && apt-get install --yes --no-install-recommends /srv/kono_*.deb && rm -r /srv/*",
  );

  await t.test("brings every library that the three programs need", async () => {
    const versions = await shell(
      "kono --version && kono-engine --version && kono-server --version",
    );
    const version = await shell("dpkg-query --show --showformat '${Version}' kono");
    assert.equal(versions.split(version).length - 1, 3, versions);
  });

  await t.test(
    "serves games and analysis as an ordinary user, and as process 1 obeys SIGTERM",
    async (t) => {
      const asNobody = "setpriv --reuid nobody --regid nogroup --clear-groups";
      const server = start(
        inside(
          root,
          `exec ${asNobody} kono-server --bind 127.0.0.1 --port 0 --ssh-port 0 --data-dir /tmp/data`,
        ),
      );
      const url = await listening(t, server);
      await assertServesAGame(url);
      await assertHasBothTables(url);
      assert.equal(await terminate(server), 0);
    },
  );

  await t.test("brings the certificates that notices need", async () => {
    await shell("test -s /etc/ssl/certs/ca-certificates.crt");
  });

  await t.test("lets the engine use the same tables", async () => {
    assert.equal(await shell(`echo '${START}' | kono-engine probe 2>&1`), `${START}\tdraw\n`);
  });

  await t.test("has a unit that systemd accepts and rates as confined", async () => {
    await shell("apt-get install --yes --no-install-recommends systemd");
    assert.equal(await shell("systemd-analyze verify --man=no kono.service 2>&1"), "");
    await shell("systemd-analyze security --offline=yes --threshold=20 kono.service");
  });

  await t.test("can be removed", async () => {
    await shell("apt-get purge --yes kono");
    assert.ok(!existsSync(join(root, "usr/share/kono")));
  });
});
