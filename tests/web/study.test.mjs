import assert from "node:assert/strict";
import { it } from "node:test";

import { BLOCKADE, play, START, startGame } from "../support/game.mjs";
import { api, query } from "../support/http.mjs";
import { serve } from "../support/server.mjs";
import { alternate, DESKTOP, PHONE, seatAgainstClient } from "./browser.mjs";
import { browserSuite } from "./suite.mjs";

const WHITE_WINS_IN_ONE = "wwwww/....w/.w.../..b.b/bbbbb w";
const BLOCKADED = "wwwww/....w/...../w.b.b/bbbbb b";

browserSuite("hints, reviews and analysis", { tables: true }, (site) => {
  const analyse = (position) => api(site.server, query("/api/analysis", { position }), "Analysis");

  async function paste(tab, text) {
    await tab.role("textbox", "Paste a position, a record or a link").fill(text);
    await tab.press("Open");
  }

  it("there are hints against the computer, and none against a person", async (t) => {
    const tab = await (await site.open(t)).go();
    await tab.press("Play the computer");
    for (const option of ["7. Perfect", "White"]) await tab.choose(option);
    await tab.press("Start game");
    await tab.heading("Your turn");
    await tab.press("Hint");
    const hint = await tab.arrow("good");
    const { value, moves } = await analyse(await tab.position());
    assert.equal(moves.find(({ move }) => move === hint).value, value);
    await tab.sees(new RegExp(`Try ${hint}. It (holds the draw|sets a trap)`));
    await tab.move(hint);
    await tab.page.locator(".moves li").nth(2).waitFor();
    assert.equal(await tab.page.locator(".arrow").count(), 0);
    await tab.press("Hint");
    assert.notEqual(await tab.arrow("good"), hint);

    await seatAgainstClient(tab, site.server);
    await tab.control("Resign").waitFor();
    assert.equal(await tab.control("Hint").count(), 0);
  });

  it("a finished game's link shows its turning point, with the better move on the board", async (t) => {
    const { game } = await play(await startGame(site.server), BLOCKADE);
    const { mistakes } = await api(site.server, `/api/games/${game}/review`, "Review");
    const tab = await (await site.open(t)).go(`g/${game}`);
    await tab.sees("This decided the game: White wins");
    await tab.sees("7 of 8 moves are safe.");
    assert.deepEqual(await tab.page.locator(".accuracy strong").allTextContents(), [
      "1 of 1 right",
      "0 of 1 right",
    ]);
    await tab.role("img", "Where choices mattered").click({ position: { x: 3, y: 40 } });
    await tab.shows(START);

    await tab.role("region", "Turning points").getByRole("button").first().click();
    assert.equal(await tab.arrow("bad"), mistakes[0].move);
    await tab.press("Show the answer");
    assert.ok(mistakes[0].best.includes(await tab.arrow("good")));
    await tab.press("Share");
    assert.equal(await tab.role("textbox", "Link").inputValue(), `${site.server.url}/g/${game}`);
    const position = await tab.position();
    await tab.press("Close", "Analyse");
    await tab.heading("Analysis");
    await tab.shows(position);
    await tab.page.goBack();
    await tab.heading("Black’s a2b1 turned a draw into a loss");
    await tab.move(mistakes[0].best[0]);
    await tab.sees("That holds the draw.");
    await tab.press("Last move");
    await tab.heading("White wins");
    await tab.press("Flip", "a2b1?");
    await tab.sees(`Better was ${mistakes[0].best[0]}`);
  });

  it("a mistake can be tried again until it is right, and its punishment seen", async (t) => {
    const { game } = await play(await startGame(site.server), BLOCKADE);
    const tab = await (await site.open(t, PHONE)).go(`g/${game}`);
    await tab.sees("Try again on the board.");
    assert.equal(await tab.page.locator(".arrow.good").count(), 0);
    await tab.move("a2b1");
    await tab.sees("That loses: White then wins in 1 move.");
    await tab.press("Show why");
    await tab.shows(BLOCKADED);
    await tab.press("Try again");
    await tab.move("c2d3");
    await tab.heading("Right: c2d3");
  });

  it("White's game opens from White's side, with its tools in view on a short screen", async (t) => {
    const tab = await site.open(t, { viewport: { width: 1366, height: 650 } });
    const rival = await seatAgainstClient(tab, site.server, { side: "black" });
    await alternate(tab, rival, "a1b2 a5b4");
    await rival.act("resign");
    const isFromWhite = () => tab.page.locator(".player[data-side=white]:last-child").waitFor();
    await tab.press("Review");
    await tab.page.locator(".chart").waitFor();
    await isFromWhite();
    await tab.go();
    await tab.go(`g/${rival.state.game}`);
    await isFromWhite();

    const players = await startGame(site.server, { position: WHITE_WINS_IN_ONE });
    const { game } = await play(players, Array(3).fill("a5b4 c2d3 b4a5 d3c2").join(" "));
    await players.white.act("resign");
    await tab.go(`g/${game}#ply=0`);
    await tab.control("Show why").waitFor();
    assert.ok(
      await tab.page.locator(".panel").evaluate((it) => it.scrollHeight <= it.clientHeight),
    );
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

  it("an opened game keeps its moves, names and result through side lines and a reload", async (t) => {
    const tab = await (await site.open(t)).go("analysis");
    await tab.press("Open");
    await paste(tab, `[Black "A \\"B\\" & C"]\n[White "민준"]\n${BLOCKADE}`);
    await tab.press("Previous move", "Previous move");
    const left = await tab.position();
    await tab.move("c2d3");
    await tab.page.waitForURL(/c2d3/);
    await tab.page.reload();
    for (const text of ['A "B" & C', "민준", "c2d3"]) await tab.sees(text);
    assert.equal(await tab.page.getByText("Result:").count(), 0);
    await tab.press("Leave the side line");
    await tab.sees("Result: White wins");
    await tab.shows(left);

    await tab.press("Set up", "Done");
    await tab.control("b3a2").waitFor();
    await tab.press("Set up", "Reset", "Done");
    await tab.shows(START);
    await tab.press("Leave the side line", "Last move");
    await tab.shows(BLOCKADED);
    await tab.press("Share");
    await tab.sees("The link opens only on the computer that runs the server.");
  });

  it("a pasted link opens, and a record with no tag keeps the board's variant", async (t) => {
    const players = await startGame(site.server);
    const { game } = await play(players, "b1c2 a4b3 a2b1");
    await players.white.act("resign");
    const tab = await (await site.open(t)).go("analysis?variant=classic");
    await tab.press("Open");
    await paste(tab, BLOCKADE);
    await tab.shows(BLOCKADED);
    await tab.sees(/^Classic · /);

    await tab.press("Open");
    await paste(tab, `Look: ${site.server.url}/g/${game}.`);
    await tab.shows(WHITE_WINS_IN_ONE);
    await tab.page.waitForURL(/resignation/);
    const link = tab.page.url();
    await tab.go("analysis");
    await tab.press("Open");
    await paste(tab, link);
    await tab.shows(WHITE_WINS_IN_ONE);
    for (const text of ["Ana", "Result: Black wins. White resigned."]) await tab.sees(text);
  });

  it("a line that cannot be loaded offline is tried again", async (t) => {
    const { game } = await play(await startGame(site.server), BLOCKADE);
    const tab = await (await site.open(t)).go(`g/${game}#ply=4`);
    await tab.page.locator(".chart").waitFor();
    await tab.page.context().setOffline(true);
    await tab.press("Analyse");
    await tab.sees("cannot be reached");
    await tab.page.context().setOffline(false);
    await tab.shows(BLOCKADED);
  });

  it("the study screens, if first asked for offline, come once the server can be reached", async (t) => {
    const tab = await (await site.open(t)).go();
    await tab.idle();
    await tab.page.context().setOffline(true);
    const asked = tab.page.waitForEvent("requestfailed", (request) =>
      request.url().endsWith("/api/server"),
    );
    await tab.press("Analysis");
    await asked;
    await tab.sees("cannot be reached");
    await tab.page.context().setOffline(false);
    await tab.sees("A draw with best play");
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
    await tab.sees("Save it as UTF-8");
    await choose(Buffer.from(`\ufeff${BLOCKADE}`));
    await tab.shows(BLOCKADED);

    await tab.go("analysis?position=wwwww");
    await tab.page.getByRole("alert").getByText(/rank/i).waitFor();
    await tab.shows(START);
  });

  it("a game is picked from a download that is larger than the server reads", async (t) => {
    const record = (name, moves) => `[Black "${name}"]\r\n[White "Ben"]\r\n\r\n${moves}\r\n`;
    const records = Array(20_000).fill(record("Ana", "1. a1b2 a5b4 2. b2a1 b4a5 *"));
    records[12_344] = record('민준 \\"M\\"', `${BLOCKADE} 0-1`);
    const buffer = Buffer.from(`\ufeff${records.join("\r\n")}`);
    assert.ok(buffer.length > 2 ** 20);

    const tab = await (await site.open(t, PHONE)).go("analysis");
    await tab.press("Open");
    await tab.page
      .getByLabel("Choose a file")
      .setInputFiles({ name: "games.kono", mimeType: "", buffer });
    await tab.heading("Pick one of 20000 games");
    await tab.role("textbox", "Find by name, date or number").fill("민준");
    await tab.press('12345. 민준 "M" vs Ben');
    await tab.shows(BLOCKADED);
  });

  it("a game is picked by its number from several that were typed with no tags", async (t) => {
    const tab = await (await site.open(t)).go("analysis");
    await tab.press("Open");
    await paste(tab, `1. a1b2 a5b4 1/2-1/2\n\n1. b1c2 a4b3 2. a2b1 b3a2 0-1\n`);
    await tab.heading("Pick one of 2 games");
    await tab.press("Game 2");
    await tab.shows(BLOCKADED);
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
    await tab.heading("You won");
  });
});
