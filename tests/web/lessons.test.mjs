import assert from "node:assert/strict";
import { join } from "node:path";
import { it } from "node:test";

import { build } from "esbuild";

import { api, query } from "../support/http.mjs";
import { ROOT, serve } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { DESKTOP, PHONE } from "./browser.mjs";
import { browserSuite } from "./suite.mjs";

/** A module of the page, by its path in `client/web/src`. */
async function pageModule(path) {
  const entryPoints = [join(ROOT, "client/web/src", path)];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

const { LESSONS } = await pageModule("study/lessons.ts");
const { positionAfter, withSideToMove } = await pageModule("board/notation.ts");
const lessonNamed = (wanted) => LESSONS.find(({ name }) => name === wanted);

browserSuite("lessons", { tables: true }, (site) => {
  const analyse = (position) => api(site.server, query("/api/analysis", { position }), "Analysis");
  const named = (moves) => moves.map(({ move }) => move).sort();

  /** In every branch, just the winning moves are accepted, and the reply is a longest defence. */
  async function assertForcedWin(position, [{ right, reply }, ...later], others) {
    const { moves, plies } = await analyse(position);
    const accepted = moves.filter(({ move }) => right.includes(move));
    assert.equal(plies, 2 * later.length + 1);
    assert.deepEqual(
      named(accepted),
      named(moves.filter((each) => each.plies === plies && each.value === "win")),
    );
    for (const other of moves.filter((each) => !accepted.includes(each))) others(other);
    for (const { move } of reply ? accepted : []) {
      assert.ok(named((await analyse(positionAfter(position, [move]))).moves).includes(reply));
      await assertForcedWin(positionAfter(position, [move, reply]), later, others);
    }
  }

  it("the blockade trap is a forced win, which any other first move lets go", async () => {
    const { position, steps } = lessonNamed("trap");
    await assertForcedWin(position, steps, () => undefined);
    const { moves } = await analyse(position);
    assert.deepEqual(named(moves.filter(({ value }) => value === "win")), steps[0].right);
  });

  it("the race is won by whoever moves first, and lost by any wasted step", async () => {
    const { position, steps } = lessonNamed("race");
    await assertForcedWin(position, steps, ({ move, value }) => assert.equal(value, "loss", move));
    const { value, plies } = await analyse(withSideToMove(position, "white"));
    assert.deepEqual([value, plies], ["win", 5]);
    const { moves } = await analyse(positionAfter(position, ["c4b5"]));
    assert.deepEqual(named(moves.filter((each) => each.value === "win")), ["a2b3"]);
  });

  it("the wall holds: no move that leaves it standing ever loses, and there always is one", async () => {
    const { position: start, steps } = lessonNamed("wall");
    const waiting = (moves) => moves.filter(({ move }) => !/^[bd]3/.test(move));
    let position = positionAfter(start, [...steps[0].right, steps[0].reply]);
    assert.deepEqual(named(waiting((await analyse(position)).moves)), steps[1].right);
    for (let round = 0; round < 30; round++) {
      const choices = waiting((await analyse(position)).moves);
      assert.ok(choices.length > 0 && choices.every(({ value }) => value !== "loss"), position);
      position = positionAfter(position, [choices[round % choices.length].move]);
      const { value, moves } = await analyse(position);
      const best = moves.filter((each) => each.value === value);
      position = positionAfter(position, [best[round % best.length].move]);
    }
  });

  it("they lead through the rules and good play to a game, with no solver", async (t) => {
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
    for (const line of ["c2d3", "c3d4 d4c5", "e2d3 d1c2"]) {
      for (const move of line.split(" ")) await tab.move(move);
      await tab.press("Next");
    }
    await tab.move("c4b5");
    await tab.sees("That loses the race");
    for (const move of ["c2b3", "c4b5", "b3a4"]) await tab.move(move);
    await tab.press("Play the computer");
    await tab.choose("Black");
    await poll(
      async () => (await tab.page.getByRole("radio", { name: "Perfect" }).count()) === 0,
      "no perfect bot",
    );
    await tab.press("Start game");
    await tab.play("a1b2");
    await tab.page.locator(".moves li.white").waitFor();
  });

  it("they keep their place, can go back, and explain an illegal try", async (t) => {
    const tab = await (await site.open(t, DESKTOP)).go("learn");
    await tab.press("Skip");
    await tab.go("learn");
    await tab.heading("No jumps, no captures");
    await tab.move("d3d4");
    await tab.sees("never straight");
    await tab.drag("d3c4");
    await tab.sees("There is a stone on c4");
    await tab.point("a5").click();
    await tab.sees("That stone is your opponent’s");
    await tab.press("Back");
    await tab.heading("Stones step diagonally");
    await tab.shows(LESSONS[0].position);
  });
});
