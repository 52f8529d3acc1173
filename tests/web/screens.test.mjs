import assert from "node:assert/strict";
import { join } from "node:path";
import { it } from "node:test";

import { serve } from "../support/server.mjs";
import { DESKTOP, PHONE, seatAgainstClient } from "./browser.mjs";
import { accessibilityFaults, layoutFaults } from "./faults.mjs";
import { browserSuite } from "./suite.mjs";
import { tour } from "./tour.mjs";

/** A folder. When set, the tour is made in every look, and leaves a picture of each screen there. */
const PICTURES = process.env.KONO_SCREENS;

const LOOKS = Object.entries({ desktop: DESKTOP, phone: PHONE }).flatMap(([size, device]) =>
  ["light", "dark"].flatMap((colorScheme) =>
    ["en", "ko"].map((locale) => [
      `${size}-${colorScheme}-${locale}`,
      { ...device, colorScheme, locale },
    ]),
  ),
);
const EVERYDAY_LOOKS = ["desktop-dark-ko", "phone-light-en"];

const ODD_SIZES = [
  { width: 640, height: 280, leastBoard: 260, textSize: "100%" },
  { width: 780, height: 290, leastBoard: 270, textSize: "100%" },
  { width: 768, height: 1024, leastBoard: 560, textSize: "100%" },
  { width: 800, height: 600, leastBoard: 360, textSize: "100%" },
  { width: 360, height: 640, leastBoard: 240, textSize: "150%" },
];

browserSuite("every screen", { tables: true }, (site) => {
  for (const [look, options] of LOOKS.filter(
    ([name]) => PICTURES || EVERYDAY_LOOKS.includes(name),
  )) {
    it(`passes axe and fits the window, in ${look}`, async (t) => {
      const guarded = await site.open(
        t,
        options,
        await serve(t, { args: ["--password", "secret"] }),
      );
      const faults = [];
      await tour(
        await site.open(t, options),
        { server: site.server, guarded },
        async (screen, { page }) => {
          if (PICTURES) await page.screenshot({ path: join(PICTURES, look, `${screen}.png`) });
          const found = [
            ...(await accessibilityFaults(page)),
            ...(await layoutFaults(page, screen.startsWith("game-"))),
          ];
          faults.push(...found.map((fault) => `${screen}: ${fault}`));
        },
      );
      assert.deepEqual(faults, []);
    });
  }

  for (const { width, height, leastBoard, textSize } of ODD_SIZES) {
    it(`a game fits ${width}x${height} with text at ${textSize}`, async (t) => {
      const tab = await site.open(t, { ...PHONE, viewport: { width, height } });
      const clock = { initial_ms: 600_000, increment_ms: 0 };
      await seatAgainstClient(tab, site.server, { clock });
      const { page } = tab;
      await page.locator("html").evaluate((html, size) => (html.style.fontSize = size), textSize);
      if (PICTURES) await page.screenshot({ path: join(PICTURES, `${width}x${height}.png`) });

      assert.deepEqual(await layoutFaults(page, true), []);
      const board = await page.locator(".board").boundingBox();
      assert.ok(board.width >= leastBoard, `The board is ${board.width} px wide`);
      assert.ok(Math.abs(board.width - board.height) < 1, "The board is not square");
      const panel = await page.locator(".panel").boundingBox();
      for (const part of await page.locator(".tool, .chat input").all()) {
        const box = await part.boundingBox();
        assert.ok(box.y + box.height <= panel.y + panel.height, "The panel cuts something off");
      }
      for (const name of await page.locator(".player-name bdi").all()) {
        assert.ok(await name.evaluate((each) => each.scrollWidth <= each.clientWidth));
      }
      await tab.press("Settings");
    });
  }
});
