// Opting in to notifications from the console, against a mock of ntfy on loopback.
import assert from "node:assert/strict";
import test from "node:test";

import { connect } from "../support/client.mjs";
import { startPushService } from "../support/push.mjs";
import { serve } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { startConsole, startRelay } from "./piped.mjs";
import { openTerminal } from "./terminal.mjs";

test("an ntfy topic is drawn, tested and given up", async (t) => {
  const service = await startPushService(t);
  const ana = startConsole(t, [(await serve(t, { args: service.flags })).url]);
  await ana.answers("notify", /Notifications are off/);
  const [, topic] = await ana.answers("notify on", /Subscribe in the ntfy app to (\S+)\n/);
  await ana.answers("notify test", /A test is on its way/);
  assert.match(await service.topic(topic).nextText(), /This is a test/);
  await ana.prints(/The service has taken the test/);
  await ana.answers("notify off", /Notifications are off/);
});

test("a move counts as seen once a key is pressed, and not while the console is only open", async (t) => {
  const server = await serve(t, { args: (await startPushService(t)).flags });
  const relay = await startRelay(t, server);
  const ben = await connect(server);
  const { room } = await ben.create({ side: "black", per_move_ms: 86_400_000 });
  const ana = await openTerminal(["kono", `${relay.url}/r/${room}`]);
  t.after(() => ana.close());
  await ben.until(({ status }) => status === "playing");
  await ben.move("a1b2");
  await ana.shows(/Your turn/);
  const seen = () => relay.requests.filter(({ type }) => type === "seen").map(({ rev }) => rev);
  assert.deepEqual(seen(), []);
  await poll(() => ana.press("Up").then(() => seen().length > 0), "seen");
  assert.deepEqual(seen(), [ben.state.rev]);
});
