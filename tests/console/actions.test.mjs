// Every action takes effect once, or the player is told that it did not.
import assert from "node:assert/strict";
import test from "node:test";

import { serve } from "../support/server.mjs";
import { joinBen, startRelay } from "./piped.mjs";

/** Ana is in the console, behind a relay, and both have moved. */
async function begin(t) {
  const server = await serve(t);
  const relay = await startRelay(t, server);
  const { ana, ben } = await joinBen(t, server, relay.url);
  ana.send("a1b2");
  await ben.until(({ ply }) => ply === 1);
  await ben.move("a5b4");
  await ana.prints(/played a5b4[^]*Your turn/);
  return { relay, ana, ben };
}

async function output(ana) {
  ana.child.stdin.end();
  return (await ana.exits()).stdout;
}

const chatOf = (ben) => ben.transcript.map((text) => JSON.parse(text)).filter(({ type }) => type === "chat");

async function offerDraw({ ana, ben }) {
  ben.send({ type: "draw" });
  await ana.prints(/Ben offers a draw/);
}

const ACTIONS = [
  { line: "b1c2", type: "move", effect: /played b1c2/ },
  { line: "say only once", type: "chat", effect: /\(Black\): only once/ },
  { line: "draw", type: "draw", effect: /You offer a draw/ },
  { line: "takeback", type: "takeback", effect: /You offer a takeback/ },
  { line: "accept", type: "draw", effect: /Game over\. A draw by agreement/, before: offerDraw },
  { line: "decline", type: "decline", effect: /offer was declined/, before: offerDraw },
  { line: "resign", type: "resign", effect: /Game over\. White wins by resignation/ },
];

for (const { line, type, effect, before } of ACTIONS) {
  for (const lost of ["request", "answer"]) {
    test(`"${line}" takes effect once when the ${lost} is lost`, async (t) => {
      const game = await begin(t);
      const { relay, ana } = game;
      await before?.(game);
      const earlier = relay.requests.length;
      relay.spoil(lost === "request" ? new RegExp(`"type":"${type}"`) : /"type":"state"|"line":/, "cut");
      await ana.answers(line, new RegExp(`Reconnected[^]*${effect.source}`));
      const printed = await output(ana);
      assert.equal(printed.match(new RegExp(effect, "g")).length, 1);
      assert.doesNotMatch(printed, /Not sent|moved on/);
      const sent = relay.requests.slice(earlier).filter((request) => request.type === type);
      assert.equal(sent.length, lost === "request" || type === "chat" ? 2 : 1);
    });
  }
}

test("an action that the game has left behind is shown as not sent, but a resignation holds", async (t) => {
  const { relay, ana, ben } = await begin(t);
  async function loseWhileBenMoves(line, mine, bens) {
    await ana.answers(mine, /waiting for Ben/);
    await ben.until(({ last }) => last === mine);
    relay.spoil(new RegExp(`"type":"${line}"`), "cut", { down: true });
    await ana.answers(line, /Not yet confirmed: your/);
    await ben.move(bens);
    relay.down = false;
  }
  await loseWhileBenMoves("draw", "b2a1", "b4a5");
  await ana.prints(/Not sent: your draw offer\. The game has moved on/);
  await loseWhileBenMoves("resign", "e1d2", "e5d4");
  await ana.prints(/played e5d4[^]*White wins by resignation/);
});

test("quitting with an action pending says so", async (t) => {
  const { relay, ana } = await begin(t);
  relay.spoil(/"resign"/, "cut", { down: true });
  await ana.answers("resign", /Reconnecting/);
  await ana.answers("quit", /perhaps not sent: your resignation\.\nYour seat is kept/);
});

test("a missed move makes the console join again", async (t) => {
  const { relay, ana, ben } = await begin(t);
  relay.spoil(/"last":"b1c2"/, "drop");
  ana.send("b1c2");
  await ben.until(({ ply }) => ply === 3);
  await ben.move("e5d4");
  await ana.prints(/played b1c2\.\nBen \(White\) played e5d4/);
  assert.equal(relay.requests.filter(({ type }) => type === "join").length, 2);
});

test("the same words twice are two lines, also across a lost connection", async (t) => {
  const { relay, ana, ben } = await begin(t);
  await ana.answers("say ha", /: ha/);
  relay.spoil(/"chat"/, "cut");
  await ana.answers("say ha", /Reconnected[^]*: ha/);
  await ben.drain();
  assert.equal(chatOf(ben).length, 2);
});

test("a draw offer outlasts your own move, and its lapse is told", async (t) => {
  const { ana, ben } = await begin(t);
  await ana.answers("draw\nb1c2", /played b1c2/);
  assert.equal((await ben.until(({ ply }) => ply === 3)).offer.kind, "draw");
  await ben.move("e5d4");
  await ana.prints(/The draw offer has lapsed/);
});

test("draw offers that cross agree", async (t) => {
  const { relay, ana, ben } = await begin(t);
  relay.spoil(/"offer":\{/, "drop");
  ben.send({ type: "draw" });
  await ben.until(({ offer }) => offer);
  await ana.answers("say wait", /: wait/);
  await ana.answers("draw", /A draw by agreement/);
});
