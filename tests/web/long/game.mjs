// The game that is played in each browser which Playwright cannot drive.
import assert from "node:assert/strict";

import { connect } from "../../support/client.mjs";
import { enter } from "../../support/game.mjs";
import { serve } from "../../support/server.mjs";
import { poll } from "../../support/wait.mjs";

const GAME = ["a1b2 a5b4", "b2a3 b4c3", "a3b4 e5d4", "c1b2 d4e5", "b4a5"];
const TURN_OF_THE_OUTAGE = 2;

/** Runs in the page. Keeps the state of the audio at the start of each tone. */
function recordTones() {
  const { start } = OscillatorNode.prototype;
  window.tones = [];
  OscillatorNode.prototype.start = function (when) {
    window.tones.push(this.context.state);
    start.call(this, when);
  };
}

/**
 * The browser invites a client and beats it, by clicking and by dragging, through a restart.
 * It has `go(url)`, `evaluate(expression)` and `drag(selector, selector)`.
 * Gives the state of the audio when the friend's arrival was sounded.
 */
export async function playWholeGame(t, browser) {
  const query = (selector) => `document.querySelector(${JSON.stringify(selector)})`;
  const find = (selector) =>
    poll(() => browser.evaluate(`!!${query(selector)} && !${query(".tap-shield")}`), selector);
  async function click(selector) {
    await find(selector);
    await browser.drag(selector, selector);
  }

  const server = await serve(t);
  await browser.go(server.url);
  await browser.evaluate(`(${recordTones})()`);
  await click(".ways-in .primary");
  await click("dialog fieldset:last-of-type input");
  await click("dialog .primary");
  await find(".room-code");
  const room = await browser.evaluate(`${query(".room-code")}.textContent`);

  // A friend takes longer to come than a click counts as recent.
  await poll(() => browser.evaluate("!navigator.userActivation.isActive"), "the click to expire");
  let rival = await connect(server);
  const { token } = await rival.join(room);
  const audioState = await poll(() => browser.evaluate("window.tones[0]"), "a sound");

  for (const [turn, [black, white]] of GAME.map((pair) => pair.split(" ")).entries()) {
    await find(`[data-position="${rival.state.position}"]`);
    if (turn === TURN_OF_THE_OUTAGE) {
      await server.kill();
      await find(".status.bad");
    }
    const [from, to] = [black.slice(0, 2), black.slice(2)].map((point) => `[data-point=${point}]`);
    if (turn % 2 === 0) await browser.drag(from, to);
    else for (const point of [from, to]) await click(point);
    if (turn === TURN_OF_THE_OUTAGE) rival = await enter(await server.restart(), room, { token });
    await rival.until(({ last }) => last === black);
    if (white) await rival.move(white);
  }
  assert.deepEqual(rival.state.result, { winner: "black", reason: "blockade" });
  await find(".goal.black.filled");
  return audioState;
}

/** WebDriver's actions that press on one element and let go on another, or click one. */
export function mouseActions(from, to) {
  const moveTo = (origin) => ({ type: "pointerMove", x: 0, y: 0, origin });
  const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
  return [{ type: "pointer", id: "mouse", actions: [moveTo(from), down, moveTo(to), up] }];
}
