import assert from "node:assert/strict";
import { it } from "node:test";

import { START } from "../support/game.mjs";
import { poll } from "../support/wait.mjs";
import { alternate, DESKTOP, PHONE, seatAgainstClient } from "./browser.mjs";
import { browserSuite } from "./suite.mjs";
import { tapWebSockets } from "./tap.mjs";

const AFTER_A1B2 = "wwwww/w...w/...../bb..b/.bbbb w";

browserSuite("the board", {}, (site) => {
  for (const [pointer, device] of Object.entries({ mouse: DESKTOP, finger: PHONE })) {
    it(`a ${pointer} moves by tapping and by dragging, and a stone dropped amiss goes back`, async (t) => {
      const tab = await site.open(t, device);
      const rival = await seatAgainstClient(tab, site.server);
      await tab.activate(tab.point("c1"));
      await tab.role("button", "b2, empty, can move here").waitFor();
      assert.equal(await tab.page.locator(".target").count(), 2);
      await tab.activate(tab.point("d2"));
      await rival.until(({ last }) => last === "c1d2");
      await rival.move("a5b4");

      await tab.heading("Your turn");
      await tab.drag("d2d3");
      await tab.drag("a1b2");
      assert.equal((await rival.until(({ ply }) => ply === 3)).last, "a1b2");
    });
  }

  it("a whole game is played by keyboard, and told to a screen reader", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server, { side: "black" });
    const keys = async (names) => {
      for (const name of names.split(" ")) await tab.page.keyboard.press(name);
    };
    const focused = () => tab.page.evaluate(() => document.activeElement.dataset.point);
    await poll(() => keys("Tab").then(focused), "Tab to reach the board");
    assert.equal(await focused(), "e5");

    await rival.move("b1c2");
    await tab.hears("Black moved b1 to c2.");
    await keys("ArrowUp ArrowRight ArrowRight ArrowRight ArrowRight Enter ArrowUp ArrowLeft Enter");
    await rival.until(({ last }) => last === "a4b3");
    await rival.move("a2b1");
    await tab.shows(rival.state.position);
    await keys("Space ArrowUp ArrowRight Space");
    await tab.hears("You won");
  });

  it("the board is seen from one's own side, and can be flipped", async (t) => {
    const tab = await site.open(t);
    await seatAgainstClient(tab, site.server, { side: "black" });
    const topLeft = () => tab.page.locator("[data-point]").first().getAttribute("data-point");
    assert.equal(await topLeft(), "e1");
    await tab.press("More", "Flip the board");
    assert.equal(await topLeft(), "a5");
  });

  it("a move shows before the server has it, and rolls back if refused", async (t) => {
    const tab = await site.open(t);
    const tap = await tapWebSockets(tab);
    const rival = await seatAgainstClient(tab, site.server);
    let spoil;
    tap.outgoing = (message, deliver) => {
      if (message.type === "move") spoil = () => deliver({ ...message, move: "a1a3" });
      else deliver(message);
    };
    await tab.play("a1b2");
    await tab.shows(AFTER_A1B2);
    (await poll(() => spoil, "the move to be sent"))();
    await tab.shows(START);
    await tab.sees("Not sent: a1b2");

    tap.mend();
    await alternate(tab, rival, "e1d2");
  });

  it("a premove is played on one's turn, unless it was cancelled or has become illegal", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server);
    await alternate(tab, rival, "a1b2");
    await tab.move("e1d2");
    assert.equal(await tab.arrow("planned"), "e1d2");
    await rival.move("a5b4");
    await rival.until(({ last }) => last === "e1d2");

    await tab.move("b2c3");
    await alternate(tab, rival, "b4c3 b2a3");
    await tab.move("d2e3");
    await tab.activate(tab.point("d4"));
    await alternate(tab, rival, "e5d4 a3b4");
    assert.equal(rival.state.last, "a3b4");
  });

  it("a premove is dropped by a takeback", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server);
    await alternate(tab, rival, "a1b2");
    await tab.press("Take back");
    await tab.move("e1d2");
    await tab.arrow("planned");
    await rival.until(({ offer }) => offer?.kind === "takeback");
    await rival.act("takeback", { accept: true });
    await tab.sees("The move was taken back");
    await tab.hears(/^Your premove \w+ was not played/);
    await alternate(tab, rival, "b1c2");
    assert.deepEqual([rival.state.ply, rival.state.last], [1, "b1c2"]);
  });

  it("a move that loses by blockade asks first, and the loss is explained and marked", async (t) => {
    const tab = await site.open(t, PHONE);
    const rival = await seatAgainstClient(tab, site.server);
    await alternate(tab, rival, "b1c2 a4b3");
    await tab.play("a2b1");
    await tab.heading("a2b1 loses the game");
    await tab.press("Choose another");
    assert.equal(await tab.position(), rival.state.position);

    await tab.play("a2b1");
    await tab.press("Play it anyway");
    await rival.until(({ last }) => last === "a2b1");
    await rival.move("b3a2");
    await tab.heading("You lost");
    await tab.sees("Blockade: White’s goal is full");
    await tab.page.locator(".goal.white.filled").waitFor();
    await tab.page.locator(".player[data-side=white]", { hasText: "Goal filled" }).waitFor();
  });

  it("the warning can be turned off", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server);
    await tab.press("Settings");
    await tab.role("checkbox", "Ask before a move that walks into a loss").uncheck();
    await tab.press("Close");
    await alternate(tab, rival, "b1c2 a4b3 a2b1");
    assert.equal(rival.state.last, "a2b1");
  });

  it("a pass is announced", async (t) => {
    const tab = await site.open(t);
    const position = "wwwww/wbbbw/.b.b./...../bb... b";
    const rival = await seatAgainstClient(tab, site.server, { position, variant: "classic" });
    await tab.play("a1b2");
    await rival.until(({ last }) => last === "pass");
    await tab.sees("White had no move and passed.");
    await tab.hears("White had no move and passed.");
    await tab.role("button", "pass").waitFor();
  });

  it("the moves can be stepped through while the game goes on", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server);
    await alternate(tab, rival, "a1b2 a5b4 e1d2");
    await tab.press("a1b2");
    await tab.shows(AFTER_A1B2);
    await rival.move("e5d4");
    await tab.role("button", "e5d4").waitFor();
    await tab.page.keyboard.press("ArrowLeft");
    await tab.shows(START);
    assert.equal(await tab.page.locator(".movable").count(), 0);
    await tab.press("Back to game");
    await tab.shows(rival.state.position);
  });

  it("the tab's title and icon say when it is one's turn", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server);
    const icon = (name) =>
      tab.page.locator(`link[href$="/${name}"]`).waitFor({ state: "attached" });
    await Promise.all([tab.titled(/^Your turn/), icon("icon-turn.svg")]);
    await alternate(tab, rival, "a1b2");
    await Promise.all([tab.titled(/^Ben vs Ana/), icon("icon.svg")]);
  });

  it("a move makes a sound, unless muted", async (t) => {
    const tab = await site.open(t);
    await tab.page.addInitScript(() => {
      window.tones = 0;
      OscillatorNode.prototype.start = () => window.tones++;
      OscillatorNode.prototype.stop = () => undefined;
    });
    const rival = await seatAgainstClient(tab, site.server);
    const tones = () => tab.page.evaluate(() => window.tones);
    await alternate(tab, rival, "a1b2");
    await poll(tones, "a sound");
    await tab.press("Mute");
    const heard = await tones();
    await alternate(tab, rival, "a5b4 e1d2 e5d4");
    assert.equal(await tones(), heard);
  });

  it("stones slide, unless less motion is asked for", async (t) => {
    const tab = await (await site.open(t)).go("learn");
    const duration = () =>
      tab.page
        .locator(".stone")
        .first()
        .evaluate((stone) => getComputedStyle(stone).transitionDuration);
    assert.equal(await duration(), "0s");
    await tab.page.emulateMedia({ reducedMotion: "no-preference" });
    assert.notEqual(await duration(), "0s");
  });

  it("each side is shown what it still needs under the game's own rule", async (t) => {
    const tab = await site.open(t, PHONE);
    for (const [address, white, black] of [
      ["analysis", "None in yet", "None in yet"],
      ["analysis#moves=b1c2.a4b3.a1b2", "2 to fill", "1 to fill"],
      ["analysis#moves=b1c2.a4b3.a2b1.b3a2", "Goal filled", "1 to fill"],
      ["analysis?variant=classic#moves=b1c2.a4b3.a2b1.b3a2", "6 to go", "7 to go"],
    ]) {
      await tab.go("rules");
      await tab.go(address);
      await tab.page.locator(".progress").first().waitFor();
      assert.deepEqual(await tab.page.locator(".progress").allTextContents(), [white, black]);
    }
  });
});
