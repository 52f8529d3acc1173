import assert from "node:assert/strict";
import { it } from "node:test";

import { startConsole } from "../console/piped.mjs";
import { connect } from "../support/client.mjs";
import { ask, gather, ready } from "../support/club.mjs";
import { temporaryFolder } from "../support/server.mjs";
import { eventually, PHONE } from "./browser.mjs";
import { joinClub, makeClub, member, tableIs } from "./club.mjs";
import { browserSuite } from "./suite.mjs";

const THREE_DAYS = 259_200_000;
const leagueGames = (tab) => tab.role("region", "League games").getByRole("listitem");

browserSuite("a league", {}, (site) => {
  it("is played to its end by a browser and a console that are never online together", async (t) => {
    const { server } = site;
    const tab = await site.open(t, PHONE);
    const club = await makeClub(tab, "Ana");
    const home = temporaryFolder();
    const observer = await connect(server);

    function untilNobodyIsOnline() {
      return eventually(async () => {
        const { members } = await ask(observer, { type: "club_join", club, watch: true }, "club");
        assert.ok(members.every(({ online }) => !online));
      });
    }
    async function asAna(visit) {
      await tab.go(`c/${club}`);
      const result = await visit();
      await tab.page.goto("about:blank");
      await untilNobodyIsOnline();
      return result;
    }
    async function asBen(visit) {
      const kono = startConsole(t, [`${server.url}/c/${club}`, "--name", "Ben"], { home });
      await kono.prints(/Tuesday Kono/);
      await visit(kono);
      kono.send("quit");
      await kono.exits();
      await untilNobodyIsOnline();
    }
    const anaPlays = (move) =>
      asAna(async () => {
        await tab.press("Play");
        await tab.play(move);
        await tab.press("Kono", "Open: Tuesday Kono");
        await tab.sees(/Ben to move\s*2 days 23 hours left/);
      });
    const benPlays = (move) =>
      asBen(async (kono) => {
        await kono.answers("next", /Your turn/);
        await kono.answers(move, new RegExp(`played ${move}`));
      });

    await asAna(async () => {
      await tab.press("Start an event");
      await tab.choose("League");
      await tab.press("Start", "Join the league");
      await tab.sees("You are in the league.");
    });
    await asBen((kono) => kono.answers("ready", /against Ana/));
    const anaIsBlack = await asAna(async () =>
      /Your turn/.test(await leagueGames(tab).textContent()),
    );

    const [black, white] = anaIsBlack ? [anaPlays, benPlays] : [benPlays, anaPlays];
    await black("a1b2");
    await white("a5b4");
    await black("b2c3");
    if (!anaIsBlack) await white("b4a3");
    await asBen(async (kono) => {
      await kono.answers("next", /Your turn/);
      await kono.answers("resign", /You lost/);
    });

    await asAna(async () => {
      await tab.sees("Everyone has met, and Ana is in first place.");
      await tableIs(tab, ["1|Ana|1|1|0||1", "2|Ben|0|1|0|0|"]);
    });
    await asBen((kono) => kono.answers("standings", /Ana, 1 of 1[^]*Ben, 0 of 1/));
  });

  it("gives a member five games, opens none, and follows whose turn it is until they pause", async (t) => {
    const { club, link, members } = await gather(site.server, ["Ana"]);
    await ask(members[0], { type: "event_start", club, per_move_ms: THREE_DAYS });
    const tab = await joinClub(await site.open(t, PHONE), link, "Ben");
    await tab.press("Join the league");
    await tab.sees("You are in the league.");
    for (const name of ["Cho", "Dev", "Eli", "Fay", "Gus"])
      members.push(await member(site.server, name, club));
    for (const each of members) await ready(each, club);

    await tab.press(/^Show all \d+$/);
    const own = leagueGames(tab).filter({ hasText: "You vs" });
    await eventually(async () => assert.equal(await own.count(), 5));
    assert.match(await leagueGames(tab).first().textContent(), /^You vs .*Your turn/);
    assert.ok(tab.page.url().endsWith(club));

    const row = own.filter({ hasText: "to move" }).first();
    const [, name] = /(\w{3}) to move/.exec(await row.textContent());
    const rival = members.find((each) => each.name === name);
    await rival.join((await row.getByRole("link").getAttribute("href")).split("/").pop());
    await rival.move("a1b2");
    await own.filter({ hasText: name }).getByText("Your turn").waitFor();

    await tab.press("Pause");
    await tab.sees("You have paused");
    assert.equal(await own.count(), 5);
    await tab.press("Come back");
    await tab.sees("You are in the league.");
  });

  it("tells whoever missed a first move why they are paused, and how to come back", async (t) => {
    const { club, link, members } = await gather(site.server, ["Ana"]);
    const [ana] = members;
    await ask(ana, { type: "event_start", club, per_move_ms: 3000 });
    const tab = await joinClub(await site.open(t, PHONE), link, "Ben");
    await tab.press("Join the league");
    await tab.sees("You are in the league.");
    await ready(ana, club);
    const { room, my_turn } = (await ana.next("game_update")).game;
    await ana.join(room);
    if (my_turn) await ana.move("a1b2");

    await tab.sees("You missed a first move");
    await tab.sees("Ben left a game unplayed, and is paused");
    await tab.go(`r/${room}`);
    await tab.sees("did not make a first move in time");
    await tab.sees("until you press “Come back” in the club");
    await tab.press("Back to the club", "Come back");
    await ana.next("game_update", ({ game }) => game.room !== room);
  });
});
