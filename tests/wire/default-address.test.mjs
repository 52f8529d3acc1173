// The default address and port. So that nothing real is exposed or disturbed, this file runs
// itself again in a network namespace of its own, where it is alone with a made-up LAN.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { connect } from "../support/client.mjs";
import { enter } from "../support/game.mjs";
import { api } from "../support/http.mjs";
import { runProgram, serve, temporaryFolder } from "../support/server.mjs";

const ISOLATE = ["--map-root-user", "--net"];
const MAKE_LAN = `PATH=$PATH:/usr/sbin; ip link set lo up && ip link add lan0 index 100 type veth peer name lan1 &&
  ip address add 192.168.77.5/24 dev lan0 && ip link set lan0 up && ip link set lan1 up`;
const DISABLE_IPV6 = "/proc/sys/net/ipv6/conf/all/disable_ipv6";

const shell = (lines) => execFileSync("sh", ["-ec", `PATH=$PATH:/usr/sbin; ${lines}`]);
/** Interfaces are listed by their index, so a low one stands for an older interface. */
const add = (name, address, index) =>
  `ip link add ${name} index ${index + 20} group 7 type veth peer name p${index}
   ip address add ${address} dev ${name}; ip link set p${index} up; ip link set ${name} up`;
const UNDO = `ip address flush dev lo scope global; ip route flush exact 0/0; ip link delete group 7 || true`;

const serveByDefault = (t) => serve(t, { bare: true, args: ["--data-dir", temporaryFolder()] });

if (process.argv[2] === "isolated") {
  execFileSync("sh", ["-c", MAKE_LAN]);

  test("health exits 1 when nothing listens", async () => {
    assert.equal((await runProgram("kono-server", ["health"])).code, 1);
  });

  test("the host who opens localhost gets an invite that the LAN can use", async (t) => {
    const server = await serveByDefault(t);
    const { room, invite, reach } = await (await connect("http://localhost:5525")).create();
    assert.deepEqual([invite, reach], [`http://192.168.77.5:5525/r/${room}`, "lan"]);
    assert.equal((await enter("http://192.168.77.5:5525", room)).state.status, "playing");
    assert.ok(server.output().includes("http://192.168.77.5:5525"));
    assert.equal((await runProgram("kono-server", ["health"])).code, 0);
  });

  for (const [name, setUp, host] of [
    [
      "WSL's address on the loopback interface",
      "ip address add 10.255.255.254/32 dev lo",
      "192.168.77.5",
    ],
    [
      "an older Tailscale or Docker",
      `${add("tailscale0", "100.99.1.2/32", 2)}; ${add("docker0", "172.17.0.1/16", 3)}`,
      "192.168.77.5",
    ],
    [
      "other networks than the best default route's",
      `${add("wlan0", "10.5.0.9/16", 200)}; ip address add 10.7.0.9/16 dev wlan0
       ip route add default via 192.168.77.1 metric 600; ip route add default via 10.7.0.1 metric 100`,
      "10.7.0.9",
    ],
  ]) {
    test(`an invite passes over ${name}`, async (t) => {
      shell(setUp);
      t.after(() => shell(UNDO));
      await serveByDefault(t);
      const { room, invite } = await (await connect("http://localhost:5525")).create();
      assert.equal(invite, `http://${host}:5525/r/${room}`);
    });
  }

  test("no address is said to work anywhere that may work only on its own network", async (t) => {
    shell(add("tailscale0", "100.99.1.2/32", 2));
    t.after(() => shell(UNDO));
    const server = await serveByDefault(t);
    assert.match(server.output(), /On a VPN, perhaps +http:\/\/100\.99\.1\.2/);
    const expected = {
      "100.99.1.2": "lan",
      "pi.tail1234.ts.net": "lan",
      "[2001:db8::5]": "lan",
      "kono.example.org": "anywhere",
    };
    for (const [host, reach] of Object.entries(expected)) {
      const info = await api(server, "/api/server", "ServerInfo", { headers: { host } });
      assert.equal(info.reach, reach, host);
    }
  });

  test("IPv4 and IPv6 meet in one room", { skip: !existsSync(DISABLE_IPV6) }, async (t) => {
    await serveByDefault(t);
    const { room } = await (await connect("http://127.0.0.1:5525")).create();
    assert.equal((await enter("http://[::1]:5525", room)).state.status, "playing");
  });

  test("a host with IPv6 off serves IPv4", async (t) => {
    if (existsSync(DISABLE_IPV6)) writeFileSync(DISABLE_IPV6, "1");
    await serveByDefault(t);
    assert.equal((await (await connect("http://127.0.0.1:5525")).create()).reach, "lan");
  });
} else {
  const skip =
    spawnSync("unshare", [...ISOLATE, "sh", "-c", MAKE_LAN]).status !== 0 &&
    "needs network namespaces";
  test("by default the server listens on port 5525 of every interface", { skip }, () => {
    const command = [...ISOLATE, process.execPath, fileURLToPath(import.meta.url), "isolated"];
    // Without the runner's variable, the inner run reports in plain text.
    const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
    const { status, stdout, stderr } = spawnSync("unshare", command, { env, encoding: "utf8" });
    assert.equal(status, 0, stdout + stderr);
  });
}
