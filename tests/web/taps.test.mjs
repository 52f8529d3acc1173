import assert from "node:assert/strict";
import { it } from "node:test";

import { DESKTOP, PHONE, seatAgainstClient } from "./browser.mjs";
import { browserSuite } from "./suite.mjs";

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Stops the page's timers, so that two taps are a double tap however slow this machine is. */
async function stopTime({ page }) {
  await page.locator(".tap-shield").first().waitFor({ state: "detached" });
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 3000);
}

browserSuite("taps that nobody meant", {}, (site) => {
  async function open(t, device) {
    const tab = await site.open(t, device);
    await tab.page.clock.install();
    return tab;
  }

  /** The page's requests arrive in order, so once a move has, nothing came before it unseen. */
  async function assertGameGoesOn(tab, rival) {
    await tab.page.clock.resume();
    await tab.move("a1b2");
    assert.equal((await rival.until(({ ply, result }) => ply > 0 || result)).result, null);
  }

  it("taps outside a dialog close it, and press nothing behind it", async (t) => {
    const tab = await open(t, PHONE);
    const rival = await seatAgainstClient(tab, site.server);
    rival.send({ type: "draw", accept: false });
    const accept = await centreOf(tab.control("Accept"));
    await tab.press("Resign");
    await stopTime(tab);
    await tab.page.touchscreen.tap(...accept);
    await tab.page.locator("dialog").waitFor({ state: "detached" });
    await tab.page.touchscreen.tap(...accept);
    await assertGameGoesOn(tab, rival);
  });

  it("a double tap on Decline does not press Abort", async (t) => {
    const tab = await open(t, PHONE);
    const rival = await seatAgainstClient(tab, site.server);
    rival.send({ type: "draw", accept: false });
    const decline = await centreOf(tab.control("Decline"));
    await stopTime(tab);
    await tab.page.touchscreen.tap(...decline);
    await tab.control("Abort").waitFor();
    await tab.page.touchscreen.tap(...decline);
    await assertGameGoesOn(tab, rival);
  });

  it("a double click on Play a friend leaves its dialog open", async (t) => {
    const tab = await (await open(t, DESKTOP)).go();
    const button = await centreOf(tab.control("Play a friend"));
    await stopTime(tab);
    await tab.page.mouse.dblclick(...button);
    await tab.page.clock.resume();
    await tab.press("Create invite link");
    await tab.heading("Invite a friend");
  });

  it("with both players at one device, a draw asks first", async (t) => {
    const tab = await (await site.open(t, PHONE)).go();
    await tab.press("Two players on this device", "Offer draw", "Keep playing");
    await tab.move("a1b2");
    await tab.press("Offer draw", "Agree a draw");
    await tab.sees("The players agreed to a draw");
  });
});
