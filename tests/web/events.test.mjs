import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { it } from "node:test";

import { ask, beat, follow, gather, meet, ready } from "../support/club.mjs";
import { alternate, PHONE } from "./browser.mjs";
import {
  gameNight,
  getReadyAndSit,
  joinClub,
  makeClub,
  member,
  tableIs,
  tableRows,
} from "./club.mjs";
import { layoutFaults } from "./faults.mjs";
import { browserSuite } from "./suite.mjs";

const PROJECTOR = { viewport: { width: 1280, height: 720 } };

async function downloadCsv(tab, label) {
  const download = tab.page.waitForEvent("download");
  await tab.press(label);
  return readFile(await (await download).path(), "utf8");
}

browserSuite("events", { tables: true }, (site) => {
  it("a game opens wherever the player is, can be decided, and ends in a winner and a file", async (t) => {
    const tab = await site.open(t);
    const code = await makeClub(tab, "Ana");
    const rival = await member(site.server, "=1+1", code);
    await tab.press("Start an event");
    await tab.choose("Sharp");
    await tab.choose("10+5");
    await tab.press("Start", "Ready");
    await tab.sees("You are ready.");
    const projector = await (await tab.duplicate()).go(`c/${code}/screen`);
    await projector.role("img", "QR code of the link").waitFor();
    await tab.press("Rules");

    const { start, sharp, time_control } = await getReadyAndSit(rival, code);
    assert.deepEqual([sharp, time_control.initial_ms], [true, 600_000]);
    await tab.shows(start);
    await tab.sees(/0:\d\d for the first move/);
    assert.equal(await tab.control("Take back").count(), 0);
    await projector.page.locator(".projector .board").waitFor();

    await tab.go(`c/${code}`);
    await tab.sees("Your game is under way.");
    await tab.press("Decide", "Decide");
    await tab.sees("Yet to play (1): =1+1");
    await tab.press("Ready");
    await getReadyAndSit(rival, code);
    await tab.page.waitForURL(`**/r/${rival.joined.room}`);
    await rival.act("resign");
    await tab.press("Back to the club");
    await tab.sees("Everyone has met.");
    await tableIs(projector, ["1|Ana|1|1|0||1", "2|=1+1|0|1|0|0|"]);
    assert.equal(await tab.control("Ready").count(), 0);

    const latecomer = await member(site.server, "Cho", code);
    await ready(latecomer, code);
    await tab.control("Ready").waitFor();

    await tab.press("End the event", "End the event");
    await projector.sees("Ana wins");
    assert.match(await downloadCsv(tab, "Results as CSV"), /Ana[^]*'=1\+1/);
    await tab.press("Start an event", "Start", "Table", "Ana against =1+1: 1");
    await tab.page.waitForURL(`**/g/${rival.state.game}`);
  });

  it("each kind of event starts with its own terms, and none of another's", async (t) => {
    const tab = await site.open(t, PHONE);
    const code = await makeClub(tab, "Ana");
    const ben = await member(site.server, "Ben", code);
    async function started(...choices) {
      await tab.press("Start an event");
      for (const choice of choices) await tab.choose(choice);
      await tab.press("Start");
      await tab.control("End the event").waitFor();
      const { clock, per_move_ms, ends_in_ms } = (await follow(ben, code)).event;
      await tab.press("End the event", "End the event");
      return [clock?.initial_ms, per_move_ms, ends_in_ms && Math.ceil(ends_in_ms / 900_000) * 15];
    }
    assert.deepEqual(await started("League", "Tonight"), [300_000, undefined, undefined]);
    assert.deepEqual(await started("Timed session", "45"), [180_000, undefined, 45]);
    assert.deepEqual(await started("Timed session", "League"), [undefined, 259_200_000, undefined]);
  });

  it("a timed session has its name and a countdown on every screen", async (t) => {
    const [tab, projector] = [await site.open(t, PHONE), await site.open(t, PROJECTOR)];
    const code = await makeClub(tab, "Ana");
    const ben = await member(site.server, "Ben", code);
    await tab.press("Start an event");
    await tab.choose("Timed session");
    await tab.page.locator("dialog summary").tap();
    await tab.role("textbox", "Name of the event (optional)").fill("<b>Period 3");
    await tab.press("Start");
    await tab.heading("<b>Period 3");
    await tab.sees(/^2\d:\d\d left$/);
    await projector.go(`c/${code}/screen`);
    await projector.sees("<b>Period 3");
    await projector.sees(/^2\d:\d\d left$/);
    await tab.press("Kono");
    await tab.sees(/^2\d:\d\d left$/);

    await tab.press("Open: Tuesday Kono", "Ready");
    await getReadyAndSit(ben, code);
    await alternate(tab, ben, "a1b2 a5b4");
    await tab.sees(/^The event ends in 2\d:\d\d$/);
    assert.deepEqual(await layoutFaults(tab.page, true), []);
  });

  it("an event that runs out of time says so by itself, and its last game counts", async (t) => {
    const { club, link, members } = await gather(site.server, ["Ana", "Ben"]);
    const tab = await joinClub(await site.open(t), link, "Cho");
    await ask(members[0], { type: "event_start", club, duration_ms: 4000 });
    const { black, white } = await meet(club, ...members);
    await tab.sees("The last games are still being played");
    assert.equal(await tab.page.getByRole("timer").count(), 0);
    await black.act("resign");
    await tab.page.locator(".winner", { hasText: `${white.name} wins` }).waitFor();
  });

  it("a result can be changed and voided, and everyone is told", async (t) => {
    const [ana, projector] = [await site.open(t, PHONE), await site.open(t, PROJECTOR)];
    const code = await makeClub(ana, "Ana");
    const [ben, cho, dev] = [
      await member(site.server, "Ben", code),
      await member(site.server, "Cho", code),
      await member(site.server, "Dev", code),
    ];
    await projector.go(`c/${code}/screen`);
    await ana.press("Start an event", "Start");
    await ben.next("club", ({ event }) => event);
    await beat(code, ben, cho);
    await beat(code, cho, dev);
    async function rule(ruling) {
      await ana.press("Change a result");
      await ana.page.getByRole("combobox", { name: "Player" }).selectOption("Cho");
      await ana.page.getByRole("combobox", { name: "Against" }).selectOption("Dev");
      await ana.choose(ruling);
      await ana.press("Decide");
    }

    await rule("Dev wins");
    await ana.role("log", "Chat").getByText("ruled that Dev wins against Cho.").waitFor();
    await projector.page.locator(".footnote", { hasText: "Dev wins against Cho" }).waitFor();
    await tableIs(ana, ["1|Ben|1|1|0|||1", "1|Dev|1|1|0|||1", "3|Cho|0|2|0|0|0|"]);
    await rule("Void it");
    await projector.sees(/voided the game of (Cho and Dev|Dev and Cho)/);
    await ana.role("link", "Dev against Cho: 1").waitFor({ state: "detached" });
  });

  it("namesakes are told apart in every row and column, and the file's headings follow the language", async (t) => {
    const long = "Wilhelmina Featherstonehaugh";
    const { club, link, members } = await gather(site.server, [long, long, "Mina", "Minji"]);
    await ask(members[0], { type: "event_start", club });
    await beat(club, members[0], members[1]);
    await beat(club, members[2], members[3]);
    const tab = await joinClub(await site.open(t, { ...PHONE, locale: "ko" }), link, "민준");
    const heads = tab.page.locator(".cross-table thead .cell");
    await heads.first().waitFor();
    assert.deepEqual((await heads.allTextContents()).sort(), [
      "Mina",
      "Minji",
      long,
      `${long} (2)`,
    ]);
    const minji = heads.getByText("Minji");
    assert.ok(await minji.evaluate((name) => name.scrollHeight <= name.clientHeight));
    for (const cell of await tab.page.locator(".cross-table th", { hasText: "(2)" }).all()) {
      const [frame, number] = [await cell.boundingBox(), await cell.getByText("(2)").boundingBox()];
      assert.ok(number.x + number.width <= frame.x + frame.width, "The number is cut off");
      assert.ok(number.y + number.height <= frame.y + frame.height, "The number is cut off");
    }
    assert.match((await downloadCsv(tab, "결과 CSV")).split("\n")[0], /순위/);
  });

  it("a projector only watches, and what it shows can be typed to join", async (t) => {
    const { club, members } = await gather(site.server, ["Ana"]);
    const projector = await (await site.open(t, PROJECTOR)).go(`c/${club}/screen`);
    await projector.sees("1 of 1 here");
    const [address, code] = [".address", ".code"].map((part) => projector.page.locator(part));
    assert.equal(`http://${await address.textContent()}`, site.server.url);
    assert.ok((await code.boundingBox()).height >= 60, "The code is small");

    const pupil = await (await site.open(t, PHONE)).go();
    await pupil.page.locator(".ways-in input").fill(await code.textContent());
    await pupil.press("Join");
    await pupil.heading("You are invited to a club");
    await pupil.press("Join");
    await projector.sees("2 of 2 here");
    await pupil.press("Learn it in a minute.");
    await pupil.page.waitForURL(`**/learn?club=${club}`);

    // Whoever was removed could be watching, and must not learn the new link.
    await ask(members[0], { type: "club_manage", club, action: "replace_link" });
    await projector.heading("This link leads to no club");
  });

  it("with 64 long names, the organiser's tools and boards come first, and all fits a phone and a projector", async (t) => {
    const tab = await site.open(t, PHONE);
    const code = await makeClub(tab, "Ana");
    await tab.press("Start an event", "Start");
    await tab.control("Ready").waitFor();
    await tab.go("rules");
    const names = Array.from({ length: 64 }, (_, index) => `Wilhelmina Featherstonehaugh ${index}`);
    const members = await gameNight(site.server, code, names, { rounds: 0, plies: 0 });
    t.after(() => Promise.all(members.map((each) => each.close())));

    await tab.go(`c/${code}`);
    const top = async (selector) => (await tab.page.locator(selector).first().boundingBox()).y;
    const table = await top(".cross-table");
    assert.ok((await top(".event-tools")) < table && (await top(".live-boards")) < table);
    await tab.press("Show every game");
    await tab.page.locator(".cross-table .live").last().scrollIntoViewIfNeeded();
    const name = await tab.page.locator(".cross-table .who").last().boundingBox();
    assert.ok(name.x >= 0 && name.width < 180, "The names do not stay beside the cells");
    assert.deepEqual(await layoutFaults(tab.page), []);

    await tab.page.setViewportSize(PROJECTOR.viewport);
    await tab.press("Projector view");
    await tab.page.locator(".projector .board").nth(31).waitFor();
    assert.equal((await tableRows(tab)).length, 64);
    assert.deepEqual(await layoutFaults(tab.page, true), []);
  });
});
