// What a visitor over ssh cannot do.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createConnection, createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";

import { listen } from "../console/piped.mjs";
import { connect } from "../support/client.mjs";
import { descendantsOf } from "../support/processes.mjs";
import { ROOT, runProgram, temporaryFolder, UNLIMITED } from "../support/server.mjs";
import { poll, within } from "../support/wait.mjs";
import { makeKey, serveSsh, sshPort, startSsh } from "./openssh.mjs";

const environmentOf = (pid) =>
  Object.fromEntries(
    readFileSync(`/proc/${pid}/environ`, "utf8")
      .split("\0")
      .filter(Boolean)
      .map((variable) => variable.split("=")),
  );

test("commands, subsystems, forwarding and the method none are refused", async (t) => {
  const server = await serveSsh(t);
  const own = `127.0.0.1:${server.port}`;
  for (const [options, refusal] of [
    [{ command: ["true"] }, /exec request failed/],
    [{ flags: ["-s"], command: ["sftp"] }, /subsystem request failed/],
    [{ flags: ["-W", own] }, /stdio forwarding failed/],
    [{ flags: ["-oExitOnForwardFailure=yes", "-R", `0:${own}`] }, /remote port forwarding failed/],
    [
      { flags: ["-oKbdInteractiveAuthentication=no"] },
      /Permission denied \(publickey,keyboard-interactive\)/,
    ],
  ]) {
    const { code, stdout, stderr } = await startSsh(t, server, "play", {
      ...options,
      input: "",
    }).finish();
    assert.deepEqual([code, stdout], [255, ""]);
    assert.match(stderr, refusal);
  }
});

test("a console has nothing of the visitor's environment or the host's, and only a known TERM", async (t) => {
  const server = await serveSsh(t, { env: { KONO_PASSWORD: "sesame" } });
  const flags = ["-tt", "-oSetEnv=LANG=C KONO_GUEST_KEY=0123456789abcdef"];
  await startSsh(t, server, "play", { flags, env: { TERM: "../x/xterm" } }).prints(/Password/);
  const pid = descendantsOf(server.pid).at(-1);
  const { KONO_GUEST, ...rest } = environmentOf(pid);
  assert.match(KONO_GUEST, /^127\.0\.0\.1 /);
  assert.deepEqual(rest, { LANG: "C.UTF-8", TERM: "xterm-256color" });
});

test("a guest reads and writes no file, and reaches no other server", async (t) => {
  const home = temporaryFolder();
  const server = await serveSsh(t, { cwd: home, env: { HOME: home } });
  let visited = false;
  const other = await listen(
    t,
    createServer(() => (visited = true)),
  );
  const input = `computer easy black\na1b2\nsave\nsave ${home}/record\nreview ${ROOT}/tests/wire/fixtures/v1.kono\njoin http://127.0.0.1:${other}/r/K7QM2X\n`;
  const { stdout } = await startSsh(t, server, "play", { key: makeKey(), input }).finish();

  const links = stdout.match(/http\S+\.kono/g);
  assert.equal(links.length, 2, stdout);
  assert.match(await (await fetch(links[1])).text(), /a1b2/);
  assert.match(stdout, /No file can be read/);
  assert.match(stdout, /only on this server/);
  assert.deepEqual([readdirSync(home), visited], [[], false]);
});

test("the password is asked for, whatever the key", async (t) => {
  const server = await serveSsh(t, { args: ["--password", "sesame"] });
  const key = makeKey();
  const right = await startSsh(t, server, "play", { key, input: "sesame\n" }).finish();
  assert.match(right.stdout, /Password[^]*Type create/);
  const wrong = await startSsh(t, server, "play", { key, input: "open\ncreate\n" }).finish();
  assert.equal(wrong.code, 1);
  assert.match(wrong.stderr, /not the password/);
});

test("limits count the visitor's own address, which no other client can claim", async (t) => {
  const server = await serveSsh(t, { args: ["--address-limit", "1"] });
  const from = (address) => startSsh(t, server, "play", { flags: ["-b", address] });
  const isRefused = async (options) =>
    (await (await connect(server, options)).next("error")).code === "rate_limited";
  await (await connect(server)).drain();

  await from("127.0.0.2").prints(/Type create/);
  assert.ok(await isRefused({ localAddress: "127.0.0.2" }));
  assert.match((await from("127.0.0.2").finish()).stderr, /Too many connections from your address/);

  const signature = environmentOf(descendantsOf(server.pid).at(-1)).KONO_GUEST.split(" ")[1];
  for (const claim of ["127.0.0.3", `127.0.0.3 ${signature}`]) {
    assert.ok(
      await isRefused({ headers: { "kono-guest": claim, "x-forwarded-for": "127.0.0.3" } }),
    );
  }
  await from("127.0.0.3").prints(/Type create/);
});

test("a server with 256 connections says that it is full, and has room again when they go", async (t) => {
  const server = await serveSsh(t, UNLIMITED);
  const sockets = Array.from({ length: 256 }, () => createConnection(sshPort(server), "127.0.0.1"));
  await within(Promise.all(sockets.map((socket) => once(socket, "data"))), "their greetings");
  const visit = () => startSsh(t, server, "play", { input: "" }).finish();
  assert.match((await visit()).stderr, /The server is full/);

  for (const socket of sockets) socket.destroy();
  await poll(async () => /Type create/.test((await visit()).stdout), "a free place");
});

/** An ssh agent that has the public half of `key`, and so can only make up a signature. */
async function agentWithoutSecret(t, key) {
  const sized = (...parts) => {
    const bytes = Buffer.concat([Buffer.alloc(4), ...parts.map((part) => Buffer.from(part))]);
    bytes.writeUInt32BE(bytes.length - 4);
    return bytes;
  };
  const blob = Buffer.from(readFileSync(`${key}.pub`, "utf8").split(" ")[1], "base64");
  const [LIST, SIGN] = [11, 13];
  const answers = {
    [LIST]: sized([LIST + 1, 0, 0, 0, 1], sized(blob), sized()),
    [SIGN]: sized([SIGN + 1], sized(sized("ssh-ed25519"), sized(Buffer.alloc(64, 1)))),
  };
  const agent = { path: join(temporaryFolder(), "agent"), hasSigned: false };
  const listener = createServer((socket) =>
    socket.on("data", (request) => {
      // The length may come apart from the rest.
      const type =
        request.length > 4 && request.readUInt32BE() === request.length - 4
          ? request[4]
          : request[0];
      agent.hasSigned ||= type === SIGN;
      if (request.length !== 4) socket.write(answers[type] ?? sized([5]));
    }),
  );
  await once(listener.listen(agent.path), "listening");
  t.after(() => listener.close());
  return agent;
}

test("time is limited", { concurrency: true }, async (t) => {
  const server = await serveSsh(t, {
    env: { KONO_SSH_HANDSHAKE_SECONDS: "5", KONO_SSH_IDLE_SECONDS: "1" },
  });
  await Promise.all([
    t.test("for a connection that says nothing", async () => {
      await within(
        once(createConnection(sshPort(server), "127.0.0.1").resume(), "close"),
        "it to be closed",
      );
    }),
    t.test("for one that asks for no console", async (t) => {
      assert.equal((await startSsh(t, server, "play", { flags: ["-N"] }).finish()).code, 255);
    }),
    t.test("for one whose signature is wrong, which never gets in", async (t) => {
      const agent = await agentWithoutSecret(t, makeKey());
      const flags = [
        `-oIdentityAgent=${agent.path}`,
        "-oIdentitiesOnly=no",
        "-oPreferredAuthentications=publickey",
      ];
      const { code, stdout } = await startSsh(t, server, "play", { flags, input: "" }).finish();
      assert.deepEqual([agent.hasSigned, code, stdout], [true, 255, ""]);
    }),
    t.test("for a visitor who types nothing", async (t) => {
      assert.match((await startSsh(t, server, "play").finish()).stderr, /typed nothing/);
    }),
  ]);
});

test("a busy port or a damaged host key stops the server, which says what to do", async (t) => {
  const dataDir = temporaryFolder();
  const run = (port) =>
    runProgram("kono-server", [
      "--bind",
      "127.0.0.1",
      "--port",
      "0",
      "--data-dir",
      dataDir,
      "--ssh-port",
      `${port}`,
    ]);
  const busy = await run(await listen(t, createServer()));
  assert.equal(busy.code, 1);
  assert.match(busy.stderr, /in use.*--ssh-port/);

  writeFileSync(join(dataDir, "ssh_host_key"), "damaged");
  const damaged = await run(0);
  assert.deepEqual([damaged.code, damaged.stdout], [1, ""]);
  assert.match(damaged.stderr, /Cannot read the host key.*delete it/);
});
