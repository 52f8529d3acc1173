// Browsers that repaint or rewrite the page.
import assert from "node:assert/strict";
import { it } from "node:test";

import { alternate, DESKTOP, eventually, seatAgainstClient } from "./browser.mjs";
import { browserSuite } from "./suite.mjs";

/** Runs in the page. Like Chromium's translator, it replaces each text node, and each new one. */
function translateToCapitals() {
  function translate() {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (texts.nextNode()) nodes.push(texts.currentNode);
    for (const node of nodes) {
      if (!node.parentElement.translate || node.parentElement.closest("font")) continue;
      const textContent = node.data.toUpperCase();
      node.replaceWith(Object.assign(document.createElement("font"), { textContent }));
    }
  }
  translate();
  new MutationObserver(translate).observe(document.body, { childList: true, subtree: true });
}

browserSuite("meddling browsers", {}, (site) => {
  it("an automatic dark mode leaves the board as it is, in either theme", async (t) => {
    for (const theme of ["Light", "Dark"]) {
      const tab = await site.open(t, { ...DESKTOP, colorScheme: "dark" });
      await tab.go("learn");
      await tab.press("Settings");
      await tab.choose(theme);
      await tab.press("Close");
      const picture = () => tab.page.locator(".points").screenshot();
      const before = await picture();
      const devtools = await tab.page.context().newCDPSession(tab.page);
      await devtools.send("Emulation.setAutoDarkModeOverride", { enabled: true });
      assert.ok(before.equals(await picture()), `The board was repainted in ${theme}`);
      await tab.page.locator("meta[name=darkreader-lock]").waitFor({ state: "attached" });
    }
  });

  it("a translated page says all that an untranslated one does, and its clock runs", async (t) => {
    const plain = await site.open(t);
    const clock = { initial_ms: 600_000, increment_ms: 0 };
    const rival = await seatAgainstClient(plain, site.server, { clock });
    const translated = await plain.duplicate();
    await translated.heading("Your turn");
    await translated.page.evaluate(translateToCapitals);

    const wordsOf = async ({ page }, part) =>
      (await page.locator(part).allInnerTexts())
        .join()
        .replace(/\d+:\d\d/g, "")
        .toUpperCase();
    const agree = (part = ".stage-board > .player, .panel") =>
      eventually(async () =>
        assert.equal(await wordsOf(translated, part), await wordsOf(plain, part)),
      );

    await alternate(plain, rival, "a1b2 a5b4 e1d2");
    await translated.page.locator(".status h2 font", { hasText: "WHITE TO MOVE" }).waitFor();
    await translated
      .role("timer", "White’s clock")
      .filter({ hasText: /^9:5[0-8]/ })
      .waitFor();
    rival.send({ type: "chat", text: "oh dear" });
    rival.send({ type: "draw" });
    await plain.heading("Ana offers a draw");
    await agree();

    for (const tab of [plain, translated]) await tab.page.locator(".brand").click();
    await translated.sees("OFFERS A DRAW");
    await rival.act("resign");
    await plain.sees("You won");
    await agree(".home");
  });
});
