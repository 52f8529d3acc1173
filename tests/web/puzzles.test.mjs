import assert from "node:assert/strict";
import { it } from "node:test";

import { api, query } from "../support/http.mjs";
import { poll } from "../support/wait.mjs";
import { alternate, PHONE, seatAgainstClient } from "./browser.mjs";
import { browserSuite } from "./suite.mjs";

const LEVEL_KEY = "kono.1.puzzle-level@/";

browserSuite("puzzles", { tables: true }, (site) => {
  const storedLevel = (tab) => tab.page.evaluate((key) => localStorage.getItem(key), LEVEL_KEY);
  const storeLevel = (tab, level) =>
    tab.page.evaluate(([key, value]) => localStorage.setItem(key, value), [LEVEL_KEY, level]);

  /** Waits for the solver's turn, and gives the moves there, best first. */
  async function choices(tab) {
    await tab.page.locator(".movable").first().waitFor();
    const position = await tab.position();
    return (await api(site.server, query("/api/analysis", { position }), "Analysis")).moves;
  }

  async function solve(tab, length) {
    for (let left = length; left > 0; left--) {
      const [best] = await choices(tab);
      if (best.value === "win") assert.equal(Math.ceil(best.plies / 2), left);
      const before = await tab.position();
      await tab.move(best.move);
      await poll(async () => (await tab.position()) !== before, "the move to be played");
    }
    await tab.heading("Solved!");
  }

  it("they defend as well as can be, name their theme, and get longer", async (t) => {
    const tab = await (await site.open(t, PHONE)).go("puzzles");
    await solve(tab, 1);
    await tab.sees(/Theme: the (race|blockade)/);
    await tab.press("Next puzzle");
    await tab.heading(/to win in 2 moves/);
    await solve(tab, 2);
    await tab.sees("On to a harder one");
    await tab.go("puzzles");
    await tab.heading(/to win in 3 moves/);
    assert.equal(await storedLevel(tab), "3");
  });

  it("a puzzle's address survives a reload, and can be sent", async (t) => {
    const tab = await (await site.open(t)).go("puzzles");
    const position = await tab.position();
    await tab.page.reload();
    await tab.shows(position);
    await tab.press("Share");
    const link = await tab.role("textbox", "Link").inputValue();
    await (await (await site.open(t, PHONE)).go(`${link}).`)).shows(position);
    await tab.go("puzzles?game=nosuchgame00&ply=1");
    await tab.heading("There is no such puzzle");
  });

  it("a link leaves the level alone, and a reload of one's own puzzle does not", async (t) => {
    const tab = await (await site.open(t)).go("puzzles?moves=1&seed=3");
    await solve(tab, 1);
    for (const text of ["your level stays", "Theme: the race"]) await tab.sees(text);
    await tab.go("puzzles?moves=2");
    await solve(tab, 2);
    assert.equal(await storedLevel(tab), null);

    await tab.press("Next puzzle");
    await tab.heading(/to win in 1 move/);
    await tab.page.reload();
    await solve(tab, 1);
    await tab.sees("On to a harder one");
    await tab.go("puzzles?moves=2&seed=1");
    await tab.press("Easier");
    await tab.heading(/to win in 1 move/);
    assert.equal(await storedLevel(tab), "2");
  });

  it("a wrong try or a hint forfeits the level, also after a reload", async (t) => {
    const tab = await (await site.open(t)).go("puzzles");
    const { move } = (await choices(tab)).at(-1);
    await tab.move(move);
    await tab.heading(`Not ${move}`);
    await tab.page.reload();
    await solve(tab, 1);
    await tab.sees("no hint or wrong try");
    await tab.press("Next puzzle");
    await tab.heading(/to win in 1 move/);
    const [best] = await choices(tab);
    await tab.press("Hint");
    assert.equal(await tab.arrow("good"), best.move);
    await solve(tab, 1);
    await tab.sees("no hint or wrong try");
    assert.equal(await storedLevel(tab), null);
  });

  it("an older tab does not lower the level, and Easier in the latest does", async (t) => {
    const tab = await (await site.open(t)).go("rules");
    await storeLevel(tab, "2");
    await tab.go("puzzles");
    await tab.heading(/to win in 2 moves/);
    await storeLevel(tab, "4");
    await tab.press("Easier");
    await tab.heading(/to win in 1 move/);
    await solve(tab, 1);
    await tab.press("Next puzzle");
    await tab.heading(/to win in 4 moves/);
    await tab.press("Easier");
    await tab.heading(/to win in 3 moves/);
    assert.equal(await storedLevel(tab), "3");
  });

  it("only one move holds, a wrong one is punished, and the last level promises no more", async (t) => {
    const tab = await (await site.open(t, PHONE)).go("puzzles?kind=hold&moves=4&seed=4");
    await tab.heading("Black to hold the draw");
    await tab.move((await choices(tab)).at(-1).move);
    await tab.press("Show why");
    await tab.page.locator(".goal.white.filled").waitFor();
    await tab.press("Try again");
    await solve(tab, 1);
    await tab.sees("Theme: stopping a blockade");
    await tab.page.evaluate(() => localStorage.setItem("kono.1.puzzle-level-hold@/", "4"));
    await tab.go("puzzles?kind=hold");
    await tab.press("Hint");
    await solve(tab, 1);
    await tab.sees("Now try a new one");
    await tab.go("puzzles?kind=hold");
    await solve(tab, 1);
    await tab.sees("This is the last level");
  });

  it("your own mistakes come back as puzzles, until each is solved at the first try", async (t) => {
    const tab = await (await site.open(t)).go("puzzles?kind=mistakes");
    await tab.heading("No mistakes to try again");
    const rival = await seatAgainstClient(tab, site.server);
    await alternate(tab, rival, "b1c2 a4b3");
    await tab.play("a2b1");
    await tab.press("Play it anyway");
    await rival.until(({ ply }) => ply === 3);
    await rival.move("b3a2");

    await tab.go("puzzles");
    await tab.press("Your mistakes");
    await tab.heading("Black to do better than a2b1");
    await tab.move("a2b1");
    await tab.heading("Not a2b1");
    await tab.page.reload();
    await solve(tab, 1);
    await tab.sees("This one will come back");
    await tab.press("Next puzzle");
    await tab.heading("Black to do better than a2b1");
    await solve(tab, 1);
    await tab.press("Next puzzle");
    await tab.heading("No mistakes to try again");
  });
});
