import assert from "node:assert/strict";
import { it } from "node:test";

import { connect } from "../support/client.mjs";
import { alternate, eventually, seatAgainstClient } from "./browser.mjs";
import { browserSuite } from "./suite.mjs";

/** Exactly these were announced since the last call, in this order. */
async function assertHeard(tab, ...lines) {
  await eventually(async () => {
    // Whether an action is pending for long enough to be mentioned depends on the machine.
    const heard = (await tab.announcements()).filter((line) => !line.startsWith("Sending"));
    assert.deepEqual(heard, lines);
  });
  await tab.forgetAnnouncements();
}

const hasFocus = (tab, selector) => tab.page.locator(`${selector}:focus`).waitFor();
const pressByKey = (tab, name) => tab.control(name).press("Enter");

browserSuite("screen readers and keyboards", {}, (site) => {
  it("a start, a premove, the end and a rematch are told in order, and the focus is kept", async (t) => {
    const tab = await (await site.open(t)).go();
    await tab.press("Play a friend");
    await tab.choose("Black");
    await pressByKey(tab, "Create invite link");
    await tab.control("Copy").focus();
    const rival = await connect(site.server);
    await rival.join(await tab.page.locator(".room-code").textContent(), { name: "Ben" });
    await assertHeard(tab, "The game has started. You play Black against Ben.", "Your turn");
    await hasFocus(tab, "[data-point=a1]");

    await alternate(tab, rival, "a1b2");
    await tab.move("e1d2");
    await rival.move("a5b4");
    await assertHeard(
      tab,
      "Black moved a1 to b2.",
      "e1d2 plays next. Tap the board to cancel.",
      "White moved a5 to b4.",
      "Black moved e1 to d2.",
    );
    await hasFocus(tab, "[data-point]");

    rival.send({ type: "draw", accept: false });
    await pressByKey(tab, "Decline");
    await hasFocus(tab, "[data-point]");
    await tab.press("Resign", "Resign");
    await assertHeard(tab, "Ben offers a draw", "You lost. Black resigned.");

    await pressByKey(tab, "Rematch");
    await rival.until(({ offer }) => offer?.kind === "rematch");
    await hasFocus(tab, "[data-point]");
    await rival.act("rematch", { accept: true });
    await assertHeard(
      tab,
      "You offered a rematch. Waiting for the answer…",
      "The game has started. You play White against Ben.",
    );
    await hasFocus(tab, "[data-point=e5]");

    await rival.drop();
    await assertHeard(tab, "Ben is offline.");
  });

  it("the opponent's move is told while a dialog is open, and while looking back", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server);
    await alternate(tab, rival, "a1b2");
    await tab.press("Settings");
    await tab.hears("Black moved a1 to b2.");
    await tab.forgetAnnouncements();
    await rival.move("a5b4");
    await assertHeard(tab, "White moved a5 to b4.", "Your turn");

    await tab.press("Close");
    await alternate(tab, rival, "e1d2");
    await tab.press("First position");
    await tab.hears("This is an earlier position.");
    await rival.move("e5d4");
    await assertHeard(
      tab,
      "Black moved e1 to d2.",
      "This is an earlier position.",
      "White moved e5 to d4.",
      "Your turn",
    );
  });

  it("an illegal target, a premove's end and a move made while away are told", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server);
    await tab.hears("Your turn");
    await tab.forgetAnnouncements();
    await tab.move("a1c3");
    await assertHeard(tab, "a1 cannot move to c3.");

    await alternate(tab, rival, "a1b2 a5b4 e1d2");
    await tab.hears("Black moved e1 to d2.");
    await tab.forgetAnnouncements();
    const planned = "b2c3 plays next. Tap the board to cancel.";
    await tab.move("b2c3");
    await tab.point("e3").click();
    await tab.move("b2c3");
    await rival.move("b4c3");
    const dropped = ["White moved b4 to c3.", "Your turn", "Your premove b2c3 was not played."];
    await assertHeard(tab, planned, "b2c3 is cancelled.", planned, ...dropped);

    await tab.page.reload();
    await assertHeard(tab, "White moved b4 to c3.", "Your turn");
  });

  it("on the board, Home and End go along the row, and leave the position alone", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server);
    await alternate(tab, rival, "a1b2 a5b4");
    await tab.point("c3").press("End");
    await hasFocus(tab, "[data-point=e3]");
    await tab.page.keyboard.press("Home");
    await hasFocus(tab, "[data-point=a3]");
    assert.equal(await tab.position(), rival.state.position);
  });

  it("after a click the focus goes to the status, and whoever is typing keeps the chat", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server);
    rival.send({ type: "draw", accept: false });
    await tab.press("Accept");
    await hasFocus(tab, ".status h2");
    await tab.press("Rematch");
    await tab.role("textbox", "Chat message").fill("good ga");
    await rival.until(({ offer }) => offer?.kind === "rematch");
    await rival.act("rematch", { accept: true });
    await tab.heading("Black to move");
    await hasFocus(tab, ".chat input");

    rival.send({ type: "draw", accept: false });
    await tab.heading("Ana offers a draw");
    await tab.press("Offer draw");
    await tab.heading("Draw");
    await hasFocus(tab, ".status h2");
  });

  it("after Next in a lesson, the focus is on the board", async (t) => {
    const tab = await (await site.open(t)).go("learn");
    await tab.move("c1d2");
    await pressByKey(tab, "Next");
    await hasFocus(tab, "[data-point]");
  });
});
