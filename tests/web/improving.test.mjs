// What leads a player on from one game to the next: the ladder, a result's lesson, and the trend.
import assert from "node:assert/strict";
import { it } from "node:test";

import { agree, BLOCKADE, play, sideToMove } from "../support/game.mjs";
import { api, query } from "../support/http.mjs";
import { runProgram, solvedTables } from "../support/server.mjs";
import { eventually, PHONE } from "./browser.mjs";
import { accessibilityFaults } from "./faults.mjs";
import { connectAs, connectPlayer, pair } from "./players.mjs";
import { browserSuite } from "./suite.mjs";

/** Black gives White a win in one with its second move, and White lets it go. */
const MISSED_WIN = "b1c2 a4b3 a2b1 e5d4";

/** Plays Black against a bot, until the game is over or `choose` gives no move. */
async function playBlack(client, choose) {
  const isDue = (state) =>
    state.result || (sideToMove(state) === "black" && state.legal.length > 0);
  for (let rev = -1; ;) {
    const state = await client.until((next) => next.rev > rev && isDue(next));
    const move = !state.result && (await choose(state));
    if (!move) return;
    rev = state.rev;
    await client.move(move);
  }
}

browserSuite("getting better", { tables: true }, (site) => {
  const steps = (tab) => tab.role("group", "The ladder").getByRole("radio");
  const chosenStep = (tab) =>
    steps(tab).and(tab.page.locator(":checked")).getAttribute("aria-label");

  /** The tab's player has `side` against Ana, and the game is played by their two clients. */
  async function playAna(tab, side, moves) {
    const own = await connectAs(tab, site.server);
    const ana = await connectPlayer(site.server, "Ana");
    const room = await pair(own, ana, { side });
    await play(side === "black" ? { black: own, white: ana } : { black: ana, white: own }, moves);
    return { own, ana, room };
  }

  it("the ladder is in the order that kono-engine measures", async (t) => {
    const flags = ["ladder", "--data-dir", await solvedTables()];
    const { stdout } = await runProgram("kono-engine", flags, { patienceMs: 600_000 });
    const measured = stdout
      .trim()
      .split("\n")
      .slice(1)
      .map((line, index) => {
        const [level, start] = line.split("\t");
        return `${index + 1}. ${level} · ${start} start`;
      });

    const tab = await (await site.open(t, PHONE)).go();
    await tab.press("Play the computer");
    await tab.sees("The ladder");
    const names = await steps(tab).evaluateAll((all) => all.map((step) => step.ariaLabel));
    assert.deepEqual(
      names.map((name) => name.toLowerCase()),
      measured,
    );
  });

  it("a win offers the next step, which a game with a friend does not undo", async (t) => {
    const tab = await (await site.open(t, PHONE)).go();
    const own = await connectAs(tab, site.server);
    const { room } = await own.create({ bot: "easy", side: "black" });
    const hint = ({ game }) => api(site.server, `/api/games/${game}/hint`, "Hint");
    await playBlack(own, async (state) => (await hint(state)).move);

    await tab.go(`r/${room}`);
    await tab.heading("You won");
    await tab.press("On to step 2", "Start game");
    await tab.page.locator(".status.tall").waitFor({ state: "detached" });
    const summary = await api(
      site.server,
      `/api/rooms/${tab.page.url().split("/").at(-1)}`,
      "RoomSummary",
    );
    assert.equal(summary.sharp, true);
    assert.equal(summary.players.black.bot ?? summary.players.white.bot, "easy");

    await tab.go();
    await tab.press("Play a friend");
    assert.ok(await tab.page.getByRole("radio", { name: "Usual start" }).isChecked());
    await tab.press("Create invite link");
    await tab.page.waitForURL("**/r/*");
    await tab.go();
    await tab.press("Play the computer");
    assert.equal(await chosenStep(tab), "2. Easy · Sharp start");
  });

  it("the level and the start that an earlier version stored are a step", async (t) => {
    const tab = await (await site.open(t)).go();
    await tab.page.evaluate(() =>
      localStorage.setItem("kono.1.new-game@/", '{"level":"hard","sharp":true}'),
    );
    await tab.page.reload();
    await tab.press("Play the computer");
    assert.equal(await chosenStep(tab), "5. Hard · Sharp start");
  });

  it("a draw leads to the win that was missed, as a question", async (t) => {
    const tab = await (await site.open(t, PHONE)).go();
    const { own, ana, room } = await playAna(tab, "white", MISSED_WIN);
    await agree(own, ana, "draw");
    await tab.go(`r/${room}`);
    await tab.press("You missed a win at move 2");
    await tab.heading("Your e5d4 turned a win into a draw");
    await tab.sees("1 of 11 moves is safe. Try again on the board.");
    await tab.move("b3a2");
    await tab.heading("Right: b3a2");
  });

  it("a loss leads to the move that decided it, and not to the first mistake", async (t) => {
    const tab = await (await site.open(t, PHONE)).go();
    const { own, room } = await playAna(tab, "black", `${MISSED_WIN} b1a2 d4e5 a2b1 b3a2`);
    await tab.go(`r/${room}`);
    await tab.control("The game turned at move 4").waitFor();
    await tab.go(`g/${own.state.game}`);
    await tab.heading("Your a2b1 turned a draw into a loss");
    await tab.sees("This decided the game: White wins");

    const points = tab.role("region", "Turning points");
    assert.deepEqual(await points.getByRole("button").allTextContents(), [
      "2. Draw → loss",
      "2. Win → draw",
      "4. Draw → loss",
    ]);
    const current = points.locator("[aria-current=true]");
    assert.equal(await current.textContent(), "4. Draw → loss");
    await eventually(async () => {
      const { x, y, width, height } = await current.boundingBox();
      assert.ok(x + width <= PHONE.viewport.width && y + height <= PHONE.viewport.height);
    });
    await tab.activate(points.getByRole("button").nth(1));
    await tab.heading("White’s e5d4 turned a win into a draw");
  });

  it("the trend adds up one's own choices in finished games, and each bar opens its game", async (t) => {
    const tab = await (await site.open(t, PHONE)).go();
    const won = await playAna(tab, "white", BLOCKADE);
    await playAna(tab, "black", BLOCKADE);
    await playAna(tab, "white", MISSED_WIN);
    await tab.go("games");
    await tab.heading("Right when it mattered: 50%");
    await tab.sees("You got 1 of 2 such choices right in your last 2 games.");
    await tab.control("2. 0 of 1 right").waitFor();
    assert.deepEqual(await accessibilityFaults(tab.page), []);
    await tab.press("1. 1 of 1 right");
    await tab.page.waitForURL(`**/g/${won.own.state.game}*`);
  });

  it("in a jam the computer offers a draw, which passes a step against perfect", async (t) => {
    const tab = await (await site.open(t, PHONE)).go();
    const own = await connectAs(tab, site.server);
    const { room } = await own.create({ bot: "perfect", side: "black" });
    // Black stays as far back as it safely can, so that only White can make progress.
    const advance = ({ move }) => move[3] - move[1];
    await playBlack(own, async ({ position }) => {
      // An offer comes in a state of its own, just after the move that it goes with.
      await own.drain();
      if (own.state.offer) return undefined;
      const { moves } = await api(site.server, query("/api/analysis", { position }), "Analysis");
      const safe = moves.filter(({ value }) => value === "draw");
      return safe.sort((a, b) => advance(a) - advance(b))[0].move;
    });
    await tab.go(`r/${room}`);
    await tab.press("Accept");
    await tab.heading("Draw");
    await tab.control("On to step 8").waitFor();
  });
});
