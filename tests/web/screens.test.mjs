import assert from "node:assert/strict";
import { join } from "node:path";
import { it } from "node:test";

import axe from "axe-core";

import { serve } from "../support/server.mjs";
import { DESKTOP, PHONE } from "./browser.mjs";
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

async function accessibilityFaults(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, resultTypes: ["violations"] }),
  );
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

async function layoutFaults(page, mustFit) {
  const size = await page
    .locator("html")
    .evaluate(({ scrollWidth, scrollHeight }) => ({ scrollWidth, scrollHeight }));
  const { width, height } = page.viewportSize();
  return [
    size.scrollWidth > width && `is ${size.scrollWidth} px wide`,
    mustFit && size.scrollHeight > height && `is ${size.scrollHeight} px tall`,
  ].filter(Boolean);
}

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
            ...(await layoutFaults(page, screen.startsWith("game"))),
          ];
          faults.push(...found.map((fault) => `${screen}: ${fault}`));
        },
      );
      assert.deepEqual(faults, []);
    });
  }
});
