// Hosting for good, with the real systemd, apt and Caddy. Pebble stands in for Let's Encrypt.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { temporaryFolder } from "../../support/server.mjs";
import { readProjectFile, succeed } from "../checks.mjs";
import { makeDeb } from "./debian.mjs";
import { makeMachine } from "./virtual-machine.mjs";

const CADDYFILE = `{
  acme_ca https://localhost:14000/dir
  acme_ca_root /srv/pebble.crt
}
http://blog.test {
  respond "My blog"
}
`;
const PEBBLE = {
  listenAddress: "127.0.0.1:14000",
  managementListenAddress: "127.0.0.1:15000",
  certificate: "/srv/pebble.crt",
  privateKey: "/srv/pebble.key",
  httpPort: 80,
  tlsPort: 443,
};
const CURL = "curl --silent --show-error --fail --retry 60 --retry-delay 2 --retry-all-errors";
const CONSOLE = "kono --ca-file /etc/ssl/certs/ca-certificates.crt";

async function newMachine() {
  const folder = temporaryFolder();
  const deb = await makeDeb(folder);
  const depends = await succeed(["dpkg-deb", "--field", deb, "Depends"]);
  const [certificate, key] = ["crt", "key"].map((name) => join(folder, name));
  await succeed([
    ..."openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost".split(" "),
    ...["-addext", "subjectAltName=DNS:localhost", "-out", certificate, "-keyout", key],
  ]);
  return makeMachine({
    installed: ["pebble", ...depends.match(/(?<=^|, )[^\s,]+/g)],
    offered: ["caddy"],
    files: {
      "/srv/kono.deb": readFileSync(deb),
      "/srv/pebble.crt": readFileSync(certificate),
      "/srv/pebble.key": readFileSync(key),
      "/srv/pebble.json": JSON.stringify({ pebble: PEBBLE }),
      "/etc/caddy/Caddyfile": CADDYFILE,
      "/etc/hosts": "127.0.0.1 localhost kono.test new.test blog.test\n192.0.2.9 elsewhere.test\n",
    },
    services: {
      pebble: "env PEBBLE_VA_NOSLEEP=1 PEBBLE_WFE_NONCEREJECT=0 pebble -config /srv/pebble.json",
    },
  });
}

/** The manual's commands that follow this sentence. The tests are root, and have no sudo. */
function commandsAfter(sentence) {
  const [, rest] = readProjectFile("docs/hosting.md").split(sentence);
  return /```sh\n([^]*?)```/.exec(rest)[1].replaceAll("sudo ", "");
}

test("a machine with 1 GB, from the package to a power cut", async (t) => {
  const machine = await newMachine();
  await machine.boot();
  t.after(() => machine.cutPower());
  await machine.succeed(`
    apt-get install --yes --no-remove --reinstall --allow-downgrades /srv/kono.deb
    ${CURL} --cacert /srv/pebble.crt https://localhost:15000/roots/0 >>/etc/ssl/certs/ca-certificates.crt`);

  async function assertRefused(command, message) {
    const { code, output } = await machine.run(command);
    assert.equal(code, 1, output);
    assert.match(output, message);
    return output;
  }
  let room;
  const assertHasTheGame = async (name) =>
    assert.match(
      await machine.succeed(
        `${CURL} https://${name}/healthz; ${CONSOLE} https://${name}/r/${room} --watch`,
      ),
      /2 {2}B B B \. B\n.*1 {2}\. \. B B B/,
    );

  await t.test("kono-setup names what stops it, and writes nothing", async () => {
    await assertRefused("setpriv --reuid nobody kono-setup kono.test", /Only root/);
    await assertRefused("kono-setup nowhere.test", /points nowhere/);
    await machine.succeed(`
      systemd-run --unit other kono-server --port 80 --data-dir /tmp/other --no-solver
      ${CURL} http://localhost/healthz`);
    await assertRefused("kono-setup kono.test", /Port 80 is taken by kono-server/);
    await machine.succeed(
      "systemctl stop other; test ! -e /etc/kono.env; test ! -e /usr/bin/caddy",
    );
  });

  await t.test("it gives HTTPS and a host's link that works, beside the other site", async (t) => {
    const printed = await machine.succeed("kono-setup kono.test");
    t.diagnostic(printed);
    const [, key] = /https:\/\/kono.test\/host#key=(\w+)/.exec(printed);
    await machine.succeed(`${CURL} --header 'Kono-Host: ${key}' https://kono.test/api/host/status`);
    assert.match(await machine.succeed(`${CURL} https://kono.test/api/server`), /"push_key"/);
    assert.equal(await machine.succeed(`${CURL} http://blog.test`), "My blog");
    assert.equal(await machine.succeed("curl --silent https://kono.test/metrics"), "");
  });

  await t.test("a name that points elsewhere leaves the old one working", async (t) => {
    t.diagnostic(
      await assertRefused("kono-setup elsewhere.test", /points at 192.0.2.9[^]*Caddy says: .*192.0.2.9/),
    );
    assert.match(
      await machine.succeed(`${CURL} https://kono.test/api/server`),
      /"https:\/\/kono.test"/,
    );
  });

  await t.test("a new name takes the old one's place", async () => {
    assert.match(await machine.succeed("kono-setup new.test"), /https:\/\/new.test\/host#key=/);
    await machine.succeed("! grep -r kono.test /etc/kono.env /etc/caddy");
  });

  await t.test("a game played over wss is there after a power cut", async () => {
    const played = await machine.succeed(`
      sync
      printf 'a1b2\\nb1c2\\n' | ${CONSOLE} https://new.test --bot easy --side black --name Ana`);
    await machine.cutPower();
    [, room] = /https:\/\/new.test\/r\/(\w+)/.exec(played);
    await machine.boot();
    await assertHasTheGame("new.test");
  });

  await t.test("the manual's commands move the games to a service that has none", async () => {
    await machine.succeed(`
      cd /root
      ${commandsAfter("On the old machine")}
      rm -r /var/lib/private/kono
      systemctl start kono
      ${CURL} https://new.test/healthz
      ! curl --fail --silent https://new.test/api/rooms/${room} || exit 1
      ${commandsAfter("and on the new machine").replace(/^kono-setup .*/m, "")}`);
    await assertHasTheGame("new.test");
    assert.equal(await machine.succeed("find /var/lib/kono/ -user root"), "");
  });

  await t.test("the manual's commands undo it all, but for the other site", async () => {
    await machine.succeed(commandsAfter("To undo it"));
    assert.equal(await machine.succeed(`${CURL} http://blog.test`), "My blog");
    assert.equal(await machine.succeed("cat /etc/caddy/Caddyfile"), CADDYFILE);
    await machine.succeed("! systemctl is-active kono");
  });
});
