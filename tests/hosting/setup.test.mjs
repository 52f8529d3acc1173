// kono-setup, and the commands that find the service's data, against stand-ins.
import assert from "node:assert/strict";
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";

import { needsNamespaces, pretendMachine, script } from "./pretend-machine.mjs";

const OTHER_SITE = "blog.example {\n\tfile_server\n}";
const WITH_CADDY = {
  "/run/bin/caddy": script("! grep -q mistake /etc/caddy/Caddyfile"),
  "/etc/caddy/Caddyfile": OTHER_SITE,
  "/run/active-caddy": `${OTHER_SITE}`,
  "/run/enabled-caddy": "",
  "/run/port-443": 'LISTEN 0 4096 *:443 *:* users:(("caddy",pid=70,fd=7))',
};

async function setUp(machine, argument) {
  const { code, stdout, stderr } = await machine.run("kono-setup", argument);
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

async function assertRefuses(machine, argument, message, expectedCode = 1) {
  const before = machine.state();
  const { code, stdout, stderr } = await machine.run("kono-setup", argument);
  assert.equal(code, expectedCode, stdout + stderr);
  assert.match(stderr, message);
  assert.deepEqual(machine.state(), before);
}

describe("kono-setup with a domain", needsNamespaces, () => {
  test("says what it will change, installs Caddy, and ends with both links", async () => {
    const machine = pretendMachine();
    const printed = await setUp(machine, "Example.ORG.");
    assert.match(
      printed,
      /^To serve Kono at https:\/\/example.org, this will:\n {2}- install caddy\n/,
    );
    assert.match(
      printed,
      /For friends +https:\/\/example.org\n.* https:\/\/example.org\/host#key=\w{32}\n/,
    );
    assert.equal(
      machine.read("/run/active-kono"),
      "KONO_PUBLIC_URL=https://example.org\nKONO_TRUSTED_PROXY=127.0.0.1\nKONO_BIND=127.0.0.1\nKONO_NOTIFY=1\n",
    );
    assert.match(
      machine.read("/run/active-caddy"),
      /^example.org \{\n\treverse_proxy 127.0.0.1:5525\n/m,
    );
    assert.ok(machine.has("/run/enabled-kono") && machine.has("/run/enabled-caddy"));
    assert.equal(statSync(join(machine.root, "etc/kono.env")).mode & 0o777, 0o600);
  });

  test("keeps the host's sites and settings, when run again and with a new name", async () => {
    const own = `# Mine\nKONO_PASSWORD='a $(b) "c"'\n KONO_PORT = "6000"\nKONO_SSH_PORT=5526\nKONO_NOTIFY=0\n`;
    const machine = pretendMachine({
      ...WITH_CADDY,
      "/etc/kono.env": `${own}KONO_TUNNEL=1\nKONO_TRUSTED_PROXY=10.0.0.0/8`,
    });
    await setUp(machine, "example.org");
    await setUp(machine, "example.org");
    assert.match(await setUp(machine, "new.example"), /only at https:\/\/example.org/);
    assert.equal(
      machine.read("/etc/kono.env"),
      `${own}KONO_TRUSTED_PROXY=10.0.0.0/8,127.0.0.1\nKONO_TUNNEL=\nKONO_PUBLIC_URL=https://new.example\n`,
    );
    assert.equal(
      machine.read("/etc/caddy/Caddyfile"),
      `${OTHER_SITE}\nimport /etc/caddy/kono.caddyfile\n`,
    );
    assert.match(
      machine.read("/run/active-caddy"),
      /^new.example \{\n\treverse_proxy 127.0.0.1:6000\n/m,
    );
  });

  test("copies an unpacked archive to where the service can run it", async () => {
    const machine = pretendMachine({ "/run/home/kono/lib/kono/libfmt.so.9": "" }, "/run/home/kono");
    await setUp(machine, "example.org");
    for (const file of [
      "bin/kono-server",
      "lib/kono/libfmt.so.9",
      "lib/systemd/system/kono.service",
    ]) {
      assert.ok(machine.has(`/usr/local/${file}`), file);
    }
  });

  test("refuses a name that is no public domain", async () => {
    const machine = pretendMachine();
    const longest = `${"a".repeat(63)}.`.repeat(3) + "a".repeat(61);
    for (const name of [
      ...["", "kono", "192.0.2.1", "https://example.org", "example.org/kono", "a..org", "a-.org"],
      ...["*.example.org", "a.org {", "a.org\nb.org", "고누.kr", "pi.local", "--dance"],
      ...[`${"a".repeat(64)}.org`, `${longest}a`],
    ]) {
      await assertRefuses(machine, name, /^kono-setup: .*\n\nUsage:/, 2);
    }
    await assertRefuses(machine, longest, /points nowhere/);
  });

  test("names what stops it on a new machine, and changes nothing", async () => {
    const nginx = 'LISTEN 0 511 *:80 *:* users:(("nginx",pid=41,fd=6),("nginx",pid=40,fd=6))';
    const byHand = 'LISTEN 0 511 *:5525 *:* users:(("kono-server",pid=9,fd=6))';
    for (const [files, message] of [
      [{ "/run/bin/id": script("echo 1000") }, /Only root.*\n.*sudo .*kono-setup example.org/],
      [{ "/run/names": "" }, /points nowhere.\n.*A record/],
      [{ "/run/port-80": nginx }, /Port 80 is taken by nginx \(process 41\).\nStop that/],
      [{ "/run/port-5525": byHand }, /Port 5525 is taken by kono-server.*\n.*KONO_PORT/],
      [
        { "/run/bin/apt-get": script("echo 'E: No space'; exit 100") },
        /install caddy:\nE: No space/,
      ],
      [{ "/etc/kono.env": "KONO_PORT=0" }, /not a fixed port/],
      [
        { ...WITH_CADDY, "/etc/caddy/Caddyfile": "mistake", "/run/active-caddy": "mistake" },
        /Caddy does not accept/,
      ],
      [{ ...WITH_CADDY, "/run/reachable": "" }, /ports 80 and 443 seem to be closed.\n.*ufw allow/],
    ]) {
      await assertRefuses(pretendMachine(files), "example.org", message);
    }
    const machine = pretendMachine();
    rmSync(join(machine.root, "run/systemd"), { recursive: true });
    await assertRefuses(machine, "example.org", /does not run systemd.*\nUse Docker/);
  });

  test("leaves the old address working when the new one fails", async () => {
    const machine = pretendMachine(WITH_CADDY);
    await setUp(machine, "example.org");
    await assertRefuses(machine, "far.example", /points at 198.51.100.7.*\nChange its A/);
    machine.write("/run/kono-fails", "new.example");
    await assertRefuses(machine, "new.example", /Kono does not start.*\nThe last line of the log/);
  });

  test("leaves Kono running behind a router that cannot reach its own address", async () => {
    const machine = pretendMachine({ "/run/no-way-back": "" });
    const { code, stderr } = await machine.run("kono-setup", "example.org");
    assert.equal(code, 1);
    assert.match(stderr, /does not answer from this machine[^]*port 443[^]*from a phone/);
    assert.ok(machine.has("/run/active-kono") && machine.has("/run/active-caddy"));
  });
});

describe("kono-setup --tailscale", needsNamespaces, () => {
  const NAME = "pi.tail1234.ts.net";
  const json = (value) => JSON.stringify(value, null, 2);
  const serving = (Handlers, more) =>
    json({ TCP: { 443: { HTTPS: true } }, Web: { [`${NAME}:443`]: { Handlers } }, ...more });
  const status = (BackendState) =>
    json({
      BackendState,
      Self: { DNSName: `${NAME}.` },
      Peer: { a: { DNSName: "b.tail1234.ts.net." } },
    });
  const KONO = { "/": { Proxy: "http://127.0.0.1:5525" } };
  const TAILSCALE = {
    "/run/status": status("Running"),
    "/run/funnel": "{}",
    "/run/opened": serving(KONO, { AllowFunnel: { [`${NAME}:443`]: true } }),
    "/run/bin/tailscale": script(`
      case "$*" in
      'status --json') cat /run/status ;;
      'funnel status --json') cat /run/funnel ;;
      'funnel --bg --yes http://127.0.0.1:5525') cp /run/opened /run/funnel ;;
      *) exit 1 ;;
      esac`),
  };

  test("serves at this machine's name with no Caddy, and can be run again", async () => {
    const machine = pretendMachine(TAILSCALE);
    await setUp(machine, "--tailscale");
    assert.ok((await setUp(machine, "--tailscale")).includes(`https://${NAME}/host#key=`));
    assert.match(machine.read("/run/active-kono"), /^KONO_TRUSTED_PROXY=127.0.0.1$/m);
    assert.ok(!machine.has("/etc/caddy"));
  });

  test("names what stops it, and never publishes what else Tailscale serves", async () => {
    await assertRefuses(pretendMachine(), "--tailscale", /not installed.\nGet it/);
    for (const [files, message] of [
      [{ "/run/status": status("NeedsLogin") }, /sudo tailscale up/],
      [{ "/run/opened": "{}" }, /has not opened the Funnel/],
      [
        { "/run/funnel": serving({ "/": { Proxy: "http://127.0.0.1:3000" } }) },
        /would make public/,
      ],
      [{ "/run/funnel": serving({ ...KONO, "/photos": { Path: "/srv" } }) }, /would make public/],
    ]) {
      await assertRefuses(pretendMachine({ ...TAILSCALE, ...files }), "--tailscale", message);
    }
  });
});

describe("host-link with no --data-dir", needsNamespaces, () => {
  const served = (folder, address) => ({
    [`${folder}/kono.db`]: "",
    [`${folder}/address`]: address,
  });
  const SERVICE = served("/var/lib/kono", "https://service.example");
  const OWN = served("/run/home/.local/share/kono", "https://own.example");
  const AS_USER = ["/usr/bin/unshare", "--map-user=1000"];

  test("takes the service's folder for root, and a user's own for them", async () => {
    const moved = {
      ...served("/var/lib/games", "https://moved.example"),
      "/etc/kono.env": '#KONO_DATA_DIR=/no\nKONO_DATA_DIR="/var/lib/games"\n',
    };
    for (const [files, launcher, answer] of [
      [{ ...SERVICE, ...OWN }, [], /^https:\/\/service.example\/host#key=/],
      [{ ...SERVICE, ...moved }, [], /^https:\/\/moved.example\//],
      [OWN, [], /^https:\/\/own.example\//],
      [{}, [], /No server has run in \/var\/lib\/kono\./],
      [{ ...SERVICE, ...OWN }, AS_USER, /^https:\/\/own.example\//],
      [SERVICE, AS_USER, /Run this with sudo/],
    ]) {
      const { stdout, stderr } = await pretendMachine(files).run(
        ...launcher,
        "kono-server",
        "host-link",
      );
      assert.match(stdout + stderr, answer);
    }
  });
});
