// Safari's engine, as Debian builds it for GTK. It speaks classic WebDriver, and needs a display.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";

import { startProgram, temporaryFolder } from "../../support/server.mjs";
import { poll } from "../../support/wait.mjs";
import { findProgram } from "../browser.mjs";
import { mouseActions, playWholeGame } from "./game.mjs";

/** The driver cannot pick a port and report it. */
async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

async function launchWebKit(t) {
  const screen = ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"];
  const xvfb = startProgram(findProgram("Xvfb"), screen);
  const [, display] = await xvfb.printed(/(\d+)\n/, "stdout");
  const port = await freePort();
  const driver = startProgram(findProgram("WebKitWebDriver"), [`--port=${port}`], {
    env: { DISPLAY: `:${display}`, HOME: temporaryFolder() },
  });

  let base = `http://127.0.0.1:${port}`;
  async function call(path, body, method = "POST") {
    const response = await fetch(base + path, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    assert.ok(response.ok, `${path}: ${JSON.stringify(value)}`);
    return value;
  }
  t.after(async () => {
    try {
      await call("", undefined, "DELETE");
    } finally {
      for (const { child } of [driver, xvfb]) child.kill();
    }
  });

  await poll(() => fetch(`${base}/status`).catch(() => null), "the driver to listen");
  base += `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
  await call("/window/rect", { width: 1280, height: 900 });

  const find = (value) => call("/element", { using: "css selector", value });
  return {
    go: (url) => call("/url", { url }),
    evaluate: (expression) => call("/execute/sync", { script: `return ${expression}`, args: [] }),
    drag: async (from, to) =>
      call("/actions", { actions: mouseActions(await find(from), await find(to)) }),
  };
}

test("WebKit plays a whole game through a restart, and sounds the friend's arrival", async (t) => {
  assert.equal(await playWholeGame(t, await launchWebKit(t)), "running");
});
