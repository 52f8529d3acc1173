import assert from "node:assert/strict";
import { it } from "node:test";

import { play, START, startGame } from "../support/game.mjs";
import { http } from "../support/http.mjs";
import { runProgram } from "../support/server.mjs";
import { eventually, PHONE, seatAgainstClient } from "./browser.mjs";
import { browserSuite } from "./suite.mjs";

const SHARP_STARTS = (await runProgram("kono-engine", ["starts"])).stdout.split("\n");

browserSuite("sharp starts and sitting still", {}, (site) => {
  const showsSharpStart = (tab) =>
    eventually(async () => assert.ok(SHARP_STARTS.includes(await tab.position())));

  it("the form offers a sharp start, which excludes classic, and the invite names it", async (t) => {
    const host = await (await site.open(t, PHONE)).go();
    const radio = (name) => host.page.getByRole("radio", { name });
    await host.press("Play a friend");
    assert.ok(await radio("Usual start").isChecked());
    assert.equal(await radio("Classic").count(), 0);
    await host.choose("Classic");
    await host.choose("Sharp start");
    assert.ok(await radio("Standard").isChecked());
    await host.press("Create invite link");
    const invite = await host.role("textbox", "Invite link").inputValue();
    await host.sees("Sharp start · No clock");
    assert.match((await http(site.server, new URL(invite).pathname)).text, /from a sharp start/);

    const guest = await (await site.open(t)).go(invite);
    await guest.sees("punishes sitting still");
    await guest.press("Play");
    await showsSharpStart(guest);
  });

  it("a rematch plays the same start from the other side, and the next a new one", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server, { sharp: true });
    const starts = [rival.state.position];
    while (starts.length < 3) {
      const { game } = await rival.act("resign");
      await tab.press("Rematch");
      await rival.until(({ offer }) => offer);
      await rival.act("rematch", { accept: true });
      starts.push((await rival.until((state) => state.game !== game)).position);
      await tab.control("Resign").waitFor();
      await tab.shows(starts.at(-1));
    }
    assert.deepEqual([starts[1] === starts[0], starts[2] === starts[0]], [true, false]);
  });

  it("two players at one device are offered one", async (t) => {
    const tab = await (await site.open(t, PHONE)).go();
    await tab.press("Two players on this device");
    await tab.shows(START);
    await tab.press("Try a sharp start", "Start game");
    await showsSharpStart(tab);
    await tab.heading("Black to move");
  });

  it("a draw for no progress can be claimed, and a sharp start is offered after it", async (t) => {
    const game = await startGame(site.server);
    await play(game, "a1b2 a5b4");
    await play(game, Array(15).fill("b2a1 b4a5 a1b2 a5b4").join(" "));
    await play(game, "b2a1 b4a5 c1d2 c5d4");
    const tab = await (
      await site.open(t, PHONE)
    ).go(`r/${game.room}#token=${game.black.joined.token}`);
    await tab.sees("Neither side has made progress for 30 moves.");
    await tab.press("Claim draw");
    await tab.sees("Neither side made progress for 30 moves.");
    await tab.press("Try a sharp start", "Create invite link");
    await tab.sees("Sharp start · No clock");
  });
});
