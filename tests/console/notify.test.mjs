// Opting in to notifications from the console, against a mock of ntfy on loopback.
import assert from "node:assert/strict";
import test from "node:test";

import { startPushService } from "../support/push.mjs";
import { serve } from "../support/server.mjs";
import { startConsole } from "./piped.mjs";

test("an ntfy topic is drawn, tested and given up", async (t) => {
  const service = await startPushService(t);
  const ana = startConsole(t, [(await serve(t, { args: service.flags })).url]);
  await ana.answers("notify", /Notifications are off/);
  const [, topic] = await ana.answers("notify on", /Subscribe in the ntfy app to (\S+)\n/);
  await ana.answers("notify test", /A test is on its way/);
  assert.match(await service.topic(topic).nextText(), /This is a test/);
  await ana.answers("notify off", /Notifications are off/);
});
