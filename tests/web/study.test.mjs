import assert from "node:assert/strict";
import { it } from "node:test";

import { BLOCKADE, play, START, startGame } from "../support/game.mjs";
import { api, query } from "../support/http.mjs";
import { serve } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { DESKTOP, PHONE, seatAgainstClient } from "./browser.mjs";
import { browserSuite } from "./suite.mjs";

const WHITE_WINS_IN_ONE = "wwwww/....w/.w.../..b.b/bbbbb w";
const BLOCKADED = "wwwww/....w/...../w.b.b/bbbbb b";

browserSuite("learning and analysis", { tables: true }, (site) => {
  const analyse = (position) => api(site.server, query("/api/analysis", { position }), "Analysis");

  async function paste(tab, text) {
    await tab.role("textbox", "Paste a position or a record").fill(text);
    await tab.press("Open");
  }

  it("the lessons lead through the rules to a game, with no solver", async (t) => {
    const tab = await (await site.open(t, PHONE, await serve(t))).go("learn");
    await tab.move("c1d2");
    await tab.press("Next");
    await tab.move("a1b2");
    await tab.sees("It can step back to c2");
    for (const move of ["d3c2", "d3e4", "b3a2"]) {
      await tab.move(move);
      if (move !== "d3c2") await tab.page.locator(".goal.filled").waitFor();
      await tab.press("Next");
    }
    await tab.move("a2b1");
    await tab.sees("your home is full");
    await tab.move("c2d3");
    await tab.press("Play the computer");
    await tab.choose("Black");
    await poll(async () => (await tab.role("radio", "Perfect").count()) === 0, "no perfect bot");
    await tab.press("Start game");
    await tab.play("a1b2");
    await tab.page.locator(".moves li.white").waitFor();
  });

  it("there are hints against the computer, and none against a person", async (t) => {
    const tab = await (await site.open(t)).go();
    await tab.press("Play the computer");
    for (const option of ["Perfect", "White"]) await tab.choose(option);
    await tab.press("Start game");
    await tab.heading("Your turn");
    await tab.press("Hint");
    const hint = await tab.arrow("good");
    const { value, moves } = await analyse(await tab.position());
    assert.equal(moves.find(({ move }) => move === hint).value, value);

    await seatAgainstClient(tab, site.server);
    await tab.control("Resign").waitFor();
    assert.equal(await tab.control("Hint").count(), 0);
  });

  it("a finished game's link shows its turning point, with the better move on the board", async (t) => {
    const { game } = await play(await startGame(site.server), BLOCKADE);
    const { mistakes } = await api(site.server, `/api/games/${game}/review`, "Review");
    const tab = await (await site.open(t)).go(`g/${game}`);
    await tab.heading("White wins");
    await tab.page.getByRole("img", { name: "Chart" }).click({ position: { x: 3, y: 40 } });
    await tab.shows(START);

    await tab.role("region", "Turning points").getByRole("button").first().click();
    assert.equal(await tab.arrow("bad"), mistakes[0].move);
    assert.ok(mistakes[0].best.includes(await tab.arrow("good")));
    await tab.press("Share");
    assert.equal(await tab.role("textbox", "Link").inputValue(), `${site.server.url}/g/${game}`);
    const position = await tab.position();
    await tab.press("Close", "Analyse");
    await tab.heading("Analysis");
    await tab.shows(position);
  });

  it("a game in play has no review, and an unknown one says so", async (t) => {
    const { black } = await startGame(site.server);
    const tab = await (await site.open(t)).go(`g/${black.state.game}`);
    await tab.heading("This game is not over");
    assert.equal(await tab.control("Analyse").count(), 0);
    await tab.go("g/nosuchgame00");
    await tab.heading("There is no such game");
  });

  it("the analysis board values every move, and its address brings the line back", async (t) => {
    const tab = await (await site.open(t)).go("analysis");
    await tab.sees("A draw with best play");
    assert.equal(
      await tab.page.locator(".value-mark").count(),
      (await analyse(START)).moves.length,
    );
    for (const move of ["b1c2", "a4b3"]) await tab.move(move);
    await tab.press("a2b1 Loss in 1");
    await tab.sees("White wins in 1 move");
    await tab.page.waitForURL(/a2b1/);

    const friend = await (await site.open(t, PHONE)).go(tab.page.url());
    await friend.shows(WHITE_WINS_IN_ONE);
    await friend.press("b3a2 Win in 1");
    await friend.heading("White wins");
    await friend.press("First position");
    await friend.shows(START);
  });

  it("in Korean, the reason for a bad position or record is Korean", async (t) => {
    const tab = await site.open(t, { ...DESKTOP, locale: "ko-KR" });
    await tab.go("analysis?position=wwwww/w...w/...../b...b/bbbb.+b");
    await tab.sees(/^올바른 국면이 아닙니다: 흑돌은 7개여야 하는데 6개입니다\.$/);
    await tab.go("analysis#moves=a1b2.a5b4.c1b2");
    await tab.sees("흑의 2번째 수(c1b2)는 둘 수 없습니다. b2에 이미 돌이 있습니다.");
  });

  it("a position or a record can be pasted or opened, and a bad one is explained", async (t) => {
    const tab = await (await site.open(t, DESKTOP, await serve(t))).go("analysis");
    await tab.sees("runs without its solver");
    await tab.press("Open");
    await paste(tab, "1. b1c2 a4a3");
    await tab.page.getByRole("dialog").getByRole("alert").getByText("a4a3").waitFor();
    await paste(tab, ` ${WHITE_WINS_IN_ONE}\n`);
    await tab.shows(WHITE_WINS_IN_ONE);

    await tab.press("Open");
    const choose = (buffer) =>
      tab.page
        .getByLabel("Choose a file")
        .setInputFiles({ name: "game.kono", mimeType: "", buffer });
    await choose(Buffer.alloc(1024 * 1024 + 1, " "));
    await tab.sees("too large");
    await choose(Buffer.from(`\ufeff${BLOCKADE}`, "utf16le"));
    await tab.shows(BLOCKADED);

    await tab.go("analysis?position=wwwww");
    await tab.page.getByRole("alert").getByText(/rank/i).waitFor();
    await tab.shows(START);
  });

  it("a position set up by hand can be played from", async (t) => {
    const tab = await (await site.open(t)).go("analysis");
    await tab.press("Set up");
    await tab.drag("a2c2");
    await tab.move("a4b3");
    await tab.choose("White");
    await tab.press("Done", "Play from here", "Play the computer", "Start game");
    await tab.heading("Your turn");
    await tab.shows(WHITE_WINS_IN_ONE);
    await tab.move("b3a2");
    await tab.heading("You won · White wins");
  });

  it("puzzles refuse a wrong move, defend as well as can be, and get longer", async (t) => {
    const tab = await (await site.open(t, PHONE)).go("puzzles");
    for (const length of [1, 2, 3]) {
      await tab.heading(new RegExp(`to win in ${length} move`));
      for (let left = length; left > 0; left--) {
        await tab.page.locator(".movable").first().waitFor();
        const { plies, moves } = await analyse(await tab.position());
        assert.equal(Math.ceil(plies / 2), left);
        const wrong = moves.find((each) => each.value !== "win");
        if (wrong) {
          await tab.move(wrong.move);
          await tab.heading(`Not ${wrong.move}`);
        }
        const before = await tab.position();
        await tab.move(moves[0].move);
        await poll(async () => (await tab.position()) !== before, "the move to be played");
      }
      await tab.press("Next puzzle");
    }
    await tab.page.reload();
    await tab.heading(/to win in 4 moves/);
  });
});
