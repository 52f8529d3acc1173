// Notices through the real ntfy server, which runs on loopback. KONO_NTFY is the path of its program.
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { get } from "node:https";
import { createServer } from "node:net";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { it } from "node:test";

import { makeCertificate } from "../../support/push.mjs";
import { serve, startProgram, temporaryFolder } from "../../support/server.mjs";
import { poll } from "../../support/wait.mjs";
import { PHONE } from "../browser.mjs";
import { connectAs, connectPlayer, pair } from "../players.mjs";
import { browserSuite } from "../suite.mjs";

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** `access` is what anyone may do with a topic. Gives Kono's flags, and a reader of topics. */
async function startNtfy(t, access) {
  const { file, key, cert } = makeCertificate();
  const folder = temporaryFolder();
  const address = `127.0.0.1:${await freePort()}`;
  const settings = {
    "listen-http": "127.0.0.1:0",
    "listen-https": address,
    "cert-file": file,
    "key-file": join(folder, "key.pem"),
    "auth-file": join(folder, "users.db"),
    "auth-default-access": access,
  };
  writeFileSync(settings["key-file"], key);
  writeFileSync(join(folder, "server.yml"), JSON.stringify(settings));
  const ntfy = startProgram(process.env.KONO_NTFY, [
    "serve",
    "--config",
    join(folder, "server.yml"),
  ]);
  t.after(() => ntfy.child.kill());

  const read = async (url) => json((await once(get(url, { ca: cert }), "response"))[0]);
  await poll(() => read(`https://${address}/v1/health`).catch(() => false), "ntfy to start");
  return {
    flags: ["--notify", "--ntfy-url", `https://${address}`, "--notify-ca-file", file],
    latest: (topic) => read(`${topic}/json?poll=1&since=latest`),
  };
}

browserSuite("the real ntfy", {}, (site) => {
  it("takes a test and a turn, in Korean, with a link to the player's games", async (t) => {
    const ntfy = await startNtfy(t, "read-write");
    const server = await serve(t, {
      args: [...ntfy.flags, "--public-url", "https://kono.example"],
    });
    const tab = await (await site.open(t, { ...PHONE, locale: "ko-KR" }, server)).go("me");
    await tab.press("ntfy로 받기", "시험 알림 보내기");
    await tab.sees("ntfy 서버에서 시험 알림을 받았습니다");
    const topic = await tab.role("textbox", "ntfy 주제").inputValue();
    assert.match((await ntfy.latest(topic)).message, /[가-힣]/);

    const [ben, ana] = [await connectAs(tab, server), await connectPlayer(server, "아나")];
    await pair(ana, ben, { side: "black", per_move_ms: 86_400_000 });
    await ben.close();
    await ana.move("a1b2");
    const notice = await poll(async () => {
      const latest = await ntfy.latest(topic);
      return /아나.*차례|차례.*아나/.test(latest.message) && latest;
    }, "the notice of the turn");
    assert.deepEqual([notice.title, notice.click], ["Kono", "https://kono.example/games"]);
  });

  it("refuses a test on a closed server, which the page and the log both say", async (t) => {
    const server = await serve(t, { args: (await startNtfy(t, "deny-all")).flags });
    const tab = await (await site.open(t, PHONE, server)).go("me");
    await tab.press("Use ntfy", "Send a test");
    await tab.sees("The ntfy server refused the test (HTTP 403).");
    await server.logged(/403.*forbidden/i);
  });
});
