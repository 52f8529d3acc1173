// Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi to the stock one.
import assert from "node:assert/strict";
import { on, once } from "node:events";
import { test } from "node:test";

import WebSocket from "ws";

import { startProgram, temporaryFolder } from "../../support/server.mjs";
import { findProgram } from "../browser.mjs";
import { mouseActions, playWholeGame } from "./game.mjs";

async function launchFirefox(t) {
  const home = temporaryFolder();
  const flags = ["--headless", "--no-remote", "--profile", home, "--remote-debugging-port", "0"];
  const firefox = startProgram(findProgram("firefox-esr", "firefox"), flags, {
    env: { HOME: home },
  });
  t.after(() => {
    firefox.child.kill();
    return firefox.finish();
  });
  const [address] = await firefox.printed(/ws:\/\/\S+/, "stderr");
  const socket = new WebSocket(`${address}/session`);
  await once(socket, "open");

  let lastId = 0;
  async function call(method, params) {
    const id = ++lastId;
    socket.send(JSON.stringify({ id, method, params }));
    for await (const [data] of on(socket, "message")) {
      const answer = JSON.parse(data);
      if (answer.id !== id) continue;
      assert.equal(answer.type, "success", answer.message);
      return answer.result;
    }
  }

  await call("session.new", { capabilities: {} });
  const { context } = await call("browsingContext.create", { type: "tab" });

  async function find(value) {
    const locator = { type: "css", value };
    const [{ sharedId }] = (await call("browsingContext.locateNodes", { context, locator })).nodes;
    return { type: "element", element: { sharedId } };
  }

  async function evaluate(expression) {
    const request = { expression, target: { context }, awaitPromise: false };
    return (await call("script.evaluate", request)).result.value;
  }

  async function drag(from, to) {
    const actions = mouseActions(await find(from), await find(to));
    await call("input.performActions", { context, actions });
  }

  const go = (url) => call("browsingContext.navigate", { context, url, wait: "complete" });
  return { go, evaluate, drag };
}

test("Firefox plays a whole game through a restart", async (t) => {
  await playWholeGame(t, await launchFirefox(t));
});
