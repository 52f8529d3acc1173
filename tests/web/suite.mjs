// What a file of browser tests shares: one Chromium and one server.
import { after, before, describe } from "node:test";

import { startServer, UNLIMITED } from "../support/server.mjs";
import { launchChromium, openDevice } from "./browser.mjs";

/**
 * Declares tests, which get `{server, open}`. `open(t, options, at)` gives a tab on a fresh device
 * that lasts as long as the test `t`, on the shared server unless `at` is another.
 */
export function browserSuite(name, serverOptions, declare) {
  describe(name, () => {
    let browser;
    const shared = {
      async open(t, options, at = shared.server) {
        const tab = await openDevice(browser, at, options);
        t.after(() => tab.close());
        return tab;
      },
    };
    before(async () => {
      shared.server = await startServer({ ...UNLIMITED, ...serverOptions });
      browser = await launchChromium();
    });
    after(async () => {
      await browser?.close();
      await shared.server?.stop();
    });
    declare(shared);
  });
}
