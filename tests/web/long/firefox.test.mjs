// Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi to the stock one.
import assert from "node:assert/strict";
import { on, once } from "node:events";
import { test } from "node:test";

import WebSocket from "ws";

import { connect } from "../../support/client.mjs";
import { serve, startProgram, temporaryFolder } from "../../support/server.mjs";
import { poll } from "../../support/wait.mjs";
import { findProgram } from "../browser.mjs";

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

  async function find(selector) {
    const locate = () =>
      call("browsingContext.locateNodes", { context, locator: { type: "css", value: selector } });
    const { sharedId } = await poll(async () => (await locate()).nodes[0], selector);
    return { type: "pointerMove", x: 0, y: 0, origin: { type: "element", element: { sharedId } } };
  }

  /** Presses on one element and lets go on another, which is a click if they are the same. */
  async function drag(from, to) {
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    const actions = [await find(from), down, await find(to), up];
    await call("input.performActions", {
      context,
      actions: [{ type: "pointer", id: "mouse", actions }],
    });
  }

  return {
    go: (url) => call("browsingContext.navigate", { context, url, wait: "complete" }),
    click: (selector) => drag(selector, selector),
    drag,
    find,
  };
}

test("Firefox plays a whole game, by clicking and by dragging", async (t) => {
  const server = await serve(t);
  const rival = await connect(server);
  const { invite } = await rival.create({ side: "white" });
  const firefox = await launchFirefox(t);
  await firefox.go(invite);
  await firefox.click("form .primary");

  const game = ["a1b2 a5b4", "b2a3 b4c3", "a3b4 e5d4", "c1b2 d4e5", "b4a5"];
  for (const [turn, [black, white]] of game.map((pair) => pair.split(" ")).entries()) {
    await firefox.find(`[data-position="${rival.state.position}"]`);
    const [from, to] = [black.slice(0, 2), black.slice(2)].map((point) => `[data-point=${point}]`);
    if (turn % 2 === 0) await firefox.drag(from, to);
    else for (const point of [from, to]) await firefox.click(point);
    await rival.until(({ last }) => last === black);
    if (white) await rival.move(white);
  }
  assert.deepEqual(rival.state.result, { winner: "black", reason: "blockade" });
  await firefox.find(".goal.black.filled");
});
