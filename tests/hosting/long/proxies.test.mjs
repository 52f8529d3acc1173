// The recipes in docs/hosting.md, word for word but for the host, the ports and the certificate.
import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { connect } from "../../support/client.mjs";
import { runProgram, serve, startProgram, temporaryFolder } from "../../support/server.mjs";
import { poll } from "../../support/wait.mjs";
import { assertServesAGame, freePort, readProjectFile, start, succeed } from "../checks.mjs";

const ADDRESS_LIMIT = 8;
const MAX_RECORD_BYTES = 1 << 20;

const manual = readProjectFile("docs/hosting.md");
const keys = temporaryFolder();
const [certificate, key] = ["fullchain.pem", "privkey.pem"].map((name) => join(keys, name));
await succeed([
  ..."openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost".split(
    " ",
  ),
  ...["-out", certificate, "-keyout", key],
]);
const tls = { ca: readFileSync(certificate), family: 4 };

/** The manual's recipes are for a sub-path, which it says to leave out for the root. */
function recipe(language, prefix) {
  const block = manual.split(`\`\`\`${language}\n`)[1].split("```")[0];
  return prefix ? block : block.replace(/.*redir.*\n/, "").replaceAll("/kono", "");
}

const PROXIES = {
  nginx({ folder, port, upstream, prefix }) {
    const site = recipe("nginx", prefix)
      .replace("listen 443", `listen 127.0.0.1:${port}`)
      .replace(/ *listen \[::\].*\n/, "")
      .replaceAll("/etc/letsencrypt/live/example.org", keys)
      .replace("127.0.0.1:5525", upstream);
    const buffers = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
      (use) => `${use}_temp_path ${use};`,
    );
    const main = `daemon off; pid nginx.pid; events {} http { access_log off; ${buffers.join(" ")}\n${site}}`;
    writeFileSync(join(folder, "nginx.conf"), main);
    // Started by root, the workers become nobody.
    chmodSync(folder, 0o755);
    return ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"];
  },

  caddy({ folder, port, upstream, prefix }) {
    const site = recipe("caddyfile", prefix)
      .replace(
        "example.org {",
        `https://localhost:${port} {\nbind 127.0.0.1\ntls ${certificate} ${key}`,
      )
      .replace("127.0.0.1:5525", upstream);
    writeFileSync(join(folder, "Caddyfile"), `{\nadmin off\nauto_https off\n}\n${site}`);
    return [
      `XDG_DATA_HOME=${folder}`,
      `XDG_CONFIG_HOME=${folder}`,
      "caddy",
      "run",
      "--config",
      join(folder, "Caddyfile"),
    ];
  },
};

async function https(url, { body, ...options } = {}) {
  const outgoing = request(url, {
    ...tls,
    agent: false,
    method: body ? "POST" : "GET",
    ...options,
  });
  const [response] = await once(outgoing.end(body), "response");
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

async function serveBehind(t, proxyName, prefix) {
  const port = await freePort();
  const url = `https://localhost:${port}${prefix}`;
  const args = [
    "--public-url",
    url,
    "--trusted-proxy",
    "127.0.0.1",
    "--address-limit",
    `${ADDRESS_LIMIT}`,
  ];
  const server = await serve(t, { args });
  const proxy = start(
    PROXIES[proxyName]({
      folder: temporaryFolder(),
      port,
      upstream: `127.0.0.1:${server.port}`,
      prefix,
    }),
  );
  t.after(() => {
    proxy.child.kill("SIGTERM");
    return proxy.finish();
  });
  const answers = () => {
    assert.ok(!proxy.exit, proxy.stderr);
    return https(`${url}/healthz`).catch(() => null);
  };
  assert.equal((await poll(answers, "the proxy to listen")).status, 200);
  return { server, url, origin: new URL(url).origin };
}

for (const proxyName of Object.keys(PROXIES)) {
  for (const prefix of ["", "/kono"]) {
    test(`behind ${proxyName} at ${prefix || "the root"}, over TLS on an odd port`, async (t) => {
      const { server, url, origin } = await serveBehind(t, proxyName, prefix);
      const env = { XDG_STATE_HOME: temporaryFolder() };

      await t.test("an invite leads to the page, and the page to its script", async () => {
        const host = await connect(url, { ...tls, origin });
        const { invite, room } = await host.create();
        assert.equal(invite, `${url}/r/${room}`);
        const page = (await https(invite)).text;
        const base = new URL(/<base href="(.*?)"/.exec(page)[1], invite);
        assert.equal(base.href, `${url}/`);
        const script = await https(new URL(/<script[^>]* src="(.*?)"/.exec(page)[1], base));
        assert.match(script.headers["content-type"], /javascript/);
        await host.close();
      });

      await t.test("the address works without its last slash", async () => {
        const answer = await https(url);
        const page = answer.headers.location
          ? await https(new URL(answer.headers.location, url))
          : answer;
        assert.match(page.text, /<script/);
      });

      await t.test("kono plays a whole game over wss", async (t) => {
        const black = await connect(url, { ...tls, origin });
        const { invite } = await black.create();
        const kono = startProgram("kono", [invite, "--name", "Ben", "--ca-file", certificate], {
          env,
          input: null,
        });
        t.after(() => kono.child.kill("SIGKILL"));
        await black.until(({ status }) => status === "playing");
        for (const [move, reply] of [
          ["b1c2", "a4b3"],
          ["a2b1", "b3a2"],
        ]) {
          await black.move(move);
          await kono.printed(new RegExp(`${move.slice(0, 2)}.?${move.slice(2)}`), "stdout");
          kono.child.stdin.write(`${reply}\n`);
          await black.until(({ last }) => last === reply);
        }
        assert.deepEqual(black.state.result, { winner: "white", reason: "blockade" });
        kono.child.stdin.end("quit\n");
        assert.equal((await kono.finish()).code, 0);
        await black.close();
      });

      await t.test("kono refuses a certificate that it cannot verify", async () => {
        const { code, stderr } = await runProgram("kono", [url, "--create", "--name", "Ben"], {
          env,
        });
        assert.equal(code, 1);
        assert.match(stderr, /certificate/);
      });

      await t.test("a foreign page gets no WebSocket", async () => {
        await assert.rejects(connect(url, { ...tls, origin: "https://elsewhere.example" }), /403/);
      });

      await t.test("the largest record gets through", async () => {
        const answer = await https(`${url}/api/records`, {
          body: "1. a1b2".padEnd(MAX_RECORD_BYTES),
        });
        assert.deepEqual(JSON.parse(answer.text).moves, ["a1b2"]);
      });

      await t.test("the server's own port still works", async () => {
        await assertServesAGame(server.url);
      });

      await t.test(
        "limits count each visitor's own address, whatever header they send",
        async () => {
          const from = (localAddress, claimed) => ({
            ...tls,
            localAddress,
            headers: { "X-Forwarded-For": claimed },
          });
          const crowd = [];
          for (let i = 0; i < ADDRESS_LIMIT; i++) {
            crowd.push(await connect(url, from("127.0.0.2", `127.0.1.${i}`)));
            await crowd[i].drain();
          }
          const extra = await connect(url, from("127.0.0.2", "127.0.1.99"));
          assert.equal(await extra.closed(), 1013);

          const neighbour = await connect(url, from("127.0.0.3", "127.0.0.2"));
          await neighbour.drain();
          await Promise.all([...crowd, neighbour].map((client) => client.close()));
        },
      );
    });
  }
}
