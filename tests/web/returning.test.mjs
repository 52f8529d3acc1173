import assert from "node:assert/strict";
import { it } from "node:test";

import { ask, beat, follow, gather } from "../support/club.mjs";
import { startGame } from "../support/game.mjs";
import { hostOf } from "../support/host.mjs";
import { PHONE, seatAgainstClient } from "./browser.mjs";
import { joinClub, makeClub, member, tableIs } from "./club.mjs";
import { layoutFaults } from "./faults.mjs";
import { startLink } from "./players.mjs";
import { browserSuite } from "./suite.mjs";

const LOST = ["Been here before?", "No, I cannot use it"];

browserSuite("coming back as a stranger", {}, (site) => {
  it("a stranger picks their name, cannot play meanwhile, and gets their results from the organiser", async (t) => {
    const [ana, stranger] = [await site.open(t), await site.open(t, PHONE)];
    const code = await makeClub(ana, "Ana");
    const [ben, cho] = [
      await member(site.server, "Ben", code),
      await member(site.server, "Cho", code),
    ];
    await ana.press("Start an event", "Start");
    await ben.next("club", ({ event }) => event);
    await beat(code, ben, cho);
    await ben.close();

    await joinClub(stranger, `c/${code}`, "New phone");
    await stranger.control("Ready").waitFor();
    await stranger.press(...LOST, "Ben");
    await stranger.sees("An organiser has yet to confirm that you are Ben.");
    assert.equal(await stranger.control("Ready").count(), 0);
    await ana.press("Refuse");
    await stranger.sees("Your claim was not confirmed.");
    await stranger.press(...LOST, "Ben");
    await ana.press("Confirm");
    await stranger.sees("Ben is back on a new device, as Ana has confirmed.");
    await stranger.page.locator("tr.ours", { hasText: "Ben" }).waitFor();
    await tableIs(stranger, ["1|Ben|1|1|0||1", "2|Cho|0|1|0|0|"]);
  });

  it("an organiser hears of a claim in a game and on the projector", async (t) => {
    const ana = await site.open(t, PHONE);
    const code = await makeClub(ana, "Ana");
    const cho = await member(site.server, "Cho", code);
    await cho.close();
    const stranger = await member(site.server, "New phone", code);
    await seatAgainstClient(ana, site.server);
    await ask(stranger, { type: "club_claim", club: code, player: cho.player });
    await ana.hears("Is Cho back?");
    await ana.press("Later");

    await ana.go(`c/${code}/screen`);
    await ana.sees("type the code");
    assert.deepEqual(await layoutFaults(ana.page), []);
    await ana.press("Answer", "Confirm");
    await stranger.next("club_chat", ({ news }) => news === "place_moved");
    await ana.role("region", "Is Cho back?").waitFor({ state: "detached" });
  });

  it("the old device is told that its place has moved, and joins again only if asked to", async (t) => {
    const { club, link, members } = await gather(site.server, ["Ana"]);
    const old = await joinClub(await site.open(t, PHONE), link, "Ben");
    await old.page.goto("about:blank");
    const isAway = ({ name, online }) => name === "Ben" && !online;
    const { player } = (
      await members[0].next("club", ({ members }) => members.some(isAway))
    ).members.find(isAway);
    const stranger = await member(site.server, "New phone", club);
    await ask(stranger, { type: "club_claim", club, player });
    const confirm = { action: "confirm_claim", player: stranger.player };
    await ask(members[0], { type: "club_manage", club, ...confirm });

    await old.go(link);
    await old.heading("Your place in this club is on another device now");
    assert.equal((await follow(members[0], club)).members.length, 2);
    await old.press("Join as someone else");
    await old.sees("3 of 3 here");
  });

  it("the only organiser is sent to the host, whose link gives the club back", async (t) => {
    const { link, members } = await gather(site.server, ["Ana", "Ben"]);
    await members[0].close();
    const tab = await joinClub(await site.open(t, PHONE), link, "New phone");
    await tab.press(...LOST, "Ana");
    await tab.sees("Ana is the only organiser");
    await tab.sees("ask the host");

    const host = await hostOf(site.server);
    await tab.go((await host.ask(`players/${members[0].player}/link`, "HostLink", "POST")).link);
    await tab.sees("The host made this link for Ana.");
    assert.equal(await tab.page.getByText("someone else sent").count(), 0);
    await tab.press("Yes, that is me", "Open: Fridays");
    await tab.control("Start an event").waitFor();
  });

  it("the same entry leads from the home page to a link, and from a game to the opponent", async (t) => {
    const [first, second] = [await site.open(t), await site.open(t, PHONE)];
    const { room } = await startGame(site.server);
    await second.go(`r/${room}`);
    await second.press(...LOST);
    await second.sees("“New link for your opponent”");

    await second.go();
    await second.press("Been here before?", "Yes, link the two");
    await second.role("textbox", "Code").fill(await startLink(first));
    await second.press("Next");
    await second.control("Both are mine").waitFor();
  });
});
