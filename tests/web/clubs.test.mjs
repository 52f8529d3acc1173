import assert from "node:assert/strict";
import { it } from "node:test";

import { ask, follow, gather, meet } from "../support/club.mjs";
import { serve, UNLIMITED } from "../support/server.mjs";
import { DESKTOP, eventually, PHONE } from "./browser.mjs";
import { joinClub, makeClub, member } from "./club.mjs";
import { connectAs } from "./players.mjs";
import { browserSuite } from "./suite.mjs";
import { lose, tapWebSockets } from "./tap.mjs";

const chip = (tab, name) => tab.role("region", "Members").getByRole("button", { name });

async function say(tab, text) {
  await tab.role("textbox", "Chat message").fill(text);
  await tab.press("Send");
}

browserSuite("clubs", { tables: true }, (site) => {
  it("a link asks for a name once, and the home page then shows the club's people and games", async (t) => {
    const { club, link, members } = await gather(site.server, ["Ana", "Ben"]);
    const tab = await site.open(t, PHONE);
    const scripts = [];
    tab.page.on("response", (response) => response.url().endsWith(".js") && scripts.push(response));
    await tab.go();
    await tab.idle();
    for (const script of scripts) assert.doesNotMatch(await script.text(), /Sonneborn/);

    await joinClub(tab, `${link}.`, "Cho");
    await tab.sees("3 of 3 here");
    await ask(members[0], { type: "event_start", club });
    const { black } = await meet(club, ...members);
    await tab.press("Kono");
    const clubs = tab.role("region", "Your clubs");
    await clubs.getByText(/^(Ana, Ben|Ben, Ana)$/).waitFor();
    await tab.activate(clubs.locator(".board"));
    await tab.shows((await black.move("a1b2")).position);
    await tab.press("Club");
    await tab.heading("Fridays");

    await tab.go();
    await tab.role("textbox", "Room code").fill(club.toLowerCase());
    await tab.press("Join");
    await tab.heading("Fridays");
  });

  it("the home page does not join a club again that was left while its link was down", async (t) => {
    const { club, link, members } = await gather(site.server, ["Ana"]);
    const tab = await site.open(t);
    const tap = await tapWebSockets(tab);
    await joinClub(tab, link, "Ben");
    await tab.press("Kono");
    await tab.role("region", "Your clubs").waitFor();
    tap.incoming = lose;
    await ask(await connectAs(tab, site.server), { type: "club_leave", club });
    await tap.cut();
    tap.mend();
    await tab.page.locator(".home > .board").waitFor();
    assert.equal((await follow(members[0], club)).members.length, 1);
  });

  it("a member is challenged in two taps, even while away, and the game opens when they accept", async (t) => {
    const tab = await site.open(t, PHONE);
    const code = await makeClub(tab, "Ana");
    const away = await member(site.server, "Ben", code);
    await away.close();
    await tab.activate(chip(tab, /^Ben$/));
    await tab.sees("They are away");
    await tab.press("Send challenge");
    await tab.page.waitForURL(/\/r\//);
    const room = tab.page.url().split("/").pop();
    await tab.press("Back to the club", "Kono");
    await tab.role("region", "Your games").getByText("Ben").waitFor();
    await tab.press("Open: Tuesday Kono");
    await tab.heading("Members");

    const ben = await member(site.server, "Ben", code, away.key);
    await ben.join(room);
    await ben.until(({ status }) => status === "playing");
    await ben.act("resign");
    await tab.press("Club");
    await tab.role("region", "Past games").getByText("Ana wins").waitFor();
  });

  it("a chat line whose answer was lost is said once, and stays text", async (t) => {
    const { link, members } = await gather(site.server, ["Ana"]);
    const tab = await site.open(t);
    const tap = await tapWebSockets(tab);
    await joinClub(tab, link, "<i>Ben");
    tap.incoming = lose;
    await say(tab, "<b>hello</b>");
    await members[0].next("club_chat");
    await tab.sees("sending…");
    await tap.cut();
    tap.mend();
    await eventually(async () => {
      const lines = await tab.role("log", "Chat").locator("p").allTextContents();
      assert.deepEqual(lines, ["<i>Ben <b>hello</b>"]);
    });
  });

  it("the organiser renames, silences and removes, replaces the link, and deletes the club", async (t) => {
    const [ana, ben] = [await site.open(t), await site.open(t, PHONE)];
    const code = await makeClub(ana, "Ana");
    await joinClub(ben, `c/${code}`, "Rude");
    const manage = async (name) => {
      await ana.activate(chip(ana, name));
      await ana.press("Rename, remove or make organiser");
    };

    await say(ben, "something rude");
    await manage("Rude");
    await ana.role("textbox", "Name in this club").fill("Ben");
    await ana.press("Rename");
    await ana.press("Delete this line by Ben", "Delete");
    await ben.page.getByText("something rude").waitFor({ state: "detached" });
    await ana.press("More", "Turn chat off");
    await ben.sees("An organiser has turned chat off");
    await ana.press("More", "Rename the club");
    await ana.role("textbox", "Name of the club").fill("Thursday Kono");
    await ana.press("Rename");
    await ben.heading("Thursday Kono");

    await ana.press("More", "Replace the link", "Replace the link");
    await ben.page.waitForURL((url) => !url.href.includes(code));
    const replaced = ben.page.url();
    await manage("Ben");
    await ana.press("Remove", "Remove");
    await ben.heading("You are no longer in this club");
    await ben.go(replaced);
    await ben.heading("You cannot join this club");
    await ben.go("c/ZZZZZZZZZZZZ");
    await ben.heading("This link leads to no club");

    const cho = await member(site.server, "Cho", ana.page.url().split("/").pop());
    await manage("Cho");
    await ana.press("Make organiser", "Make organiser");
    await cho.next("club", ({ members }) => members.every(({ organiser }) => organiser));
    await ana.press("More", "Delete the club", "Delete the club");
    await ana.sees("Thursday Kono has been deleted.");
  });

  it("a challenger sees the challenge on the club's page, and that it was declined", async (t) => {
    const tab = await site.open(t, PHONE);
    const code = await makeClub(tab, "Ana");
    const ben = await member(site.server, "Ben", code);
    const challenges = tab.role("region", "Your challenges");
    async function challenge() {
      await tab.activate(chip(tab, "Ben"));
      await tab.press("Send challenge");
      await tab.heading("Waiting for Ben");
      return { type: "decline_challenge", room: tab.page.url().split("/").pop() };
    }

    const decline = await challenge();
    await tab.press("Back to the club");
    await challenges.getByText("Not answered yet").waitFor();
    await ask(ben, decline);
    await tab.hears("Ben declined the challenge.");
    await tab.page.reload();
    await challenges.getByText("Declined").waitFor();

    await ask(ben, await challenge());
    await tab.sees("Ben declined the challenge.");
    await tab.press("Back to the club");
    await challenge();
    await tab.press("Cancel");
    await tab.sees("The challenge was withdrawn.");
  });

  it("with chat off, the club's games have none either", async (t) => {
    const tab = await site.open(t);
    const code = await makeClub(tab, "Ana");
    const ben = await member(site.server, "Ben", code);
    await tab.press("More", "Turn chat off");
    await tab.activate(chip(tab, "Ben"));
    await tab.press("Send challenge");
    await ben.join((await ben.next("game_update")).game.room);
    await tab.sees("Chat is off in this club.");
    assert.equal(await tab.role("textbox", "Chat message").count(), 0);
  });

  it("the page says when it is out of date, and is right again after a restart", async (t) => {
    const server = await serve(t, UNLIMITED);
    const tab = await site.open(t, DESKTOP, server);
    const code = await makeClub(tab, "Ana");
    await tab.press("Start an event", "Start", "Ready");
    await tab.sees("You are ready.");
    await server.kill();
    await tab.sees("What you see may be out of date.");
    await say(tab, "anyone?");
    await server.restart();
    await tab.sees("Ana anyone?");
    await tab.control("Ready").waitFor();
    await member(server, "Ben", code);
    await tab.sees("2 of 2 here");
  });

  it("an invite and a club show the ssh command with the server's fingerprint", async (t) => {
    const server = await serve(t, { args: ["--ssh-port", "0"] });
    const [, port] = /ssh on port (\d+)/.exec(server.output());
    const tab = await site.open(t, PHONE, server);
    const showsCommand = async (code) => {
      await tab.page.getByText("Or from a terminal").tap();
      const command = await tab.role("textbox", "ssh command").inputValue();
      assert.equal(command, `ssh -p ${port} ${code}@kono.test`);
      await tab.sees(/SHA256:\S{43}/);
    };
    await showsCommand(await makeClub(tab, "Ana"));
    await tab.press("Kono", "Play a friend", "Create invite link");
    await showsCommand(await tab.page.locator(".room-code").textContent());
  });
});
