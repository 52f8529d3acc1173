// Sweeps the states of a game and a review through every layout that a narrow window has.
import assert from "node:assert/strict";
import { join } from "node:path";
import { it } from "node:test";

import { agree, play, startGame } from "../support/game.mjs";
import { PHONE } from "./browser.mjs";
import { wordFaults } from "./faults.mjs";
import { connectAs, connectPlayer, pair } from "./players.mjs";
import { browserSuite } from "./suite.mjs";

/** A folder. When set, each faulty screen leaves a picture there. */
const PICTURES = process.env.KONO_SCREENS;
/** Common phones, and both sides of each width at which the layout changes. */
const SIZES = [
  ...[320, 360, 390, 430, 559, 560, 759, 760, 900].map((width) => ({ width, height: 640 })),
  ...[560, 640, 667, 720, 780, 844, 900].map((width) => ({ width, height: 360 })),
  { width: 900, height: 500 },
];
const LONG_NAME = "Wilhelmina Featherstonehaugh-Kim";
const LOPSIDED_GAME = "a1b2 a5b4 b2a3 e5d4 c1b2 b4c3 a3b4 d4e5 b2a3 c3b2";

/** Runs in the page. Observers of size are called between the first frame and the second. */
const afterLayout = () =>
  new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));

browserSuite("narrow windows", { tables: true }, (site) => {
  for (const locale of ["en", "ko"]) {
    it(`no word is broken, clipped or covered, in ${locale}`, async (t) => {
      const tab = await (await site.open(t, { ...PHONE, locale })).go();
      const { page } = tab;
      const faults = [];
      async function sweep(state, selector) {
        await page.locator(selector).first().waitFor();
        for (const size of SIZES) {
          await page.setViewportSize(size);
          await page.evaluate(afterLayout);
          const found = await page.evaluate(wordFaults);
          if (found.length === 0) continue;
          const name = `${state}-${size.width}x${size.height}-${locale}`;
          faults.push(`${name}: ${found.join(", ")}`);
          if (PICTURES) await page.screenshot({ path: join(PICTURES, `${name}.png`) });
        }
      }

      const own = await connectAs(tab, site.server);
      const rival = await connectPlayer(site.server, LONG_NAME);
      await pair(rival, own);
      // The deadline then has its longest wording.
      await tab.go(`r/${await pair(rival, own, { per_move_ms: 86_000_000, side: "black" })}`);
      await sweep("slow", ".status a.primary");
      await rival.move("b1c2");
      rival.send({ type: "draw" });
      await sweep("offer", ".status.ask");
      await own.until(({ offer }) => offer);
      await own.act("draw", { accept: true });
      await sweep("draw", ".status.tall");
      await rival.until(({ result }) => result);
      await agree(own, rival, "rematch");
      await play({ black: own, white: rival }, "b1c2 a4b3 a2b1 b3a2");
      await sweep("loss", ".goal.filled");
      rival.send({ type: "rematch" });
      await sweep("rematch", ".status.ask");

      const clock = { initial_ms: 3_600_000, increment_ms: 0 };
      await tab.go(`r/${await pair(rival, own, { clock })}`);
      await sweep("turn", ".status.go");
      // The page's long timers never fire, so that the toast stays for the whole sweep.
      await page.evaluate(() => {
        const { setTimeout } = window;
        window.setTimeout = (call, ms = 0) => ms < 1000 && setTimeout(call, ms);
      });
      await page.setViewportSize(SIZES[0]);
      rival.send({ type: "chat", text: "Good luck! 잘 부탁합니다. ".repeat(10) });
      await sweep("chat", ".toast p");

      const players = await startGame(site.server);
      const { game } = await play(players, LOPSIDED_GAME);
      await players.white.act("resign");
      await tab.go(`g/${game}`);
      await sweep("review", ".turning-points");
      await page.locator(".turning-points button").last().click();
      await sweep("mistake", ".arrow");
      assert.deepEqual(faults, []);
    });
  }
});
