import assert from "node:assert/strict";
import { it } from "node:test";

import { connect } from "../support/client.mjs";
import { startGame } from "../support/game.mjs";
import { DESKTOP } from "./browser.mjs";
import { connectPlayer } from "./players.mjs";
import { browserSuite } from "./suite.mjs";

const ENDINGS = [".", ").", ",", "!", " ", "/", "로", "에서 만나"];

browserSuite("links and codes as people pass them on", {}, (site) => {
  async function enterInCodeBox(tab, text) {
    await tab.go();
    await tab.role("textbox", "Room code").fill(text);
    await tab.page.keyboard.press("Enter");
  }

  it("an invite, a game's page and a seat link open with whatever a chat app left on", async (t) => {
    const { room, black } = await startGame(site.server);
    const tab = await site.open(t);
    await tab.page.addInitScript(() => localStorage.clear());
    for (const ending of ENDINGS) {
      const encoded = encodeURI(ending);
      await tab.go(`r/${room}${encoded}`);
      await tab.control("Watch").waitFor();
      await tab.go(`g/${black.state.game}${encoded}`);
      await tab.sees("This game is not over");
      await tab.go(`r/${room}#token=${black.joined.token}${encoded}`);
      await tab.heading("Your turn");
    }
  });

  it("the code box takes a link from within a sentence, and keeps a seat link's token", async (t) => {
    const { room, black } = await startGame(site.server);
    const { invite, token } = black.joined;
    const tab = await site.open(t);
    for (const text of [`(join me: ${invite}).`, `${invite}로 와`, `${room}로`]) {
      await enterInCodeBox(tab, text);
      await tab.control("Watch").waitFor();
    }
    await enterInCodeBox(tab, `${site.server.url}/g/${black.state.game}!`);
    await tab.sees("This game is not over");
    await enterInCodeBox(tab, `${invite}#token=${token}. Keep it private.`);
    await tab.heading("Your turn");
  });

  it("the code box takes a device's code and link, an ssh command, and any screen's link", async (t) => {
    const tab = await site.open(t);
    const forms = [({ link }) => `Open ${link} please`, ({ code }) => code.replace(/^..../, "$& ")];
    for (const form of forms) {
      const other = await connectPlayer(site.server, "Ana");
      await enterInCodeBox(tab, form(await other.request({ type: "link_start" })));
      await tab.heading("Become Ana on this device?");
      await tab.press("Cancel");
    }
    await enterInCodeBox(tab, "ssh -p 2222 K7QM2X@kono.example");
    await tab.heading("There is no room K7QM2X");
    await enterInCodeBox(tab, "https://games.example/kono/analysis#moves=a1b2");
    await tab.shows("wwwww/w...w/...../bb..b/.bbbb w");
  });

  it("a code that was typed in Hangul mode is read by its keys", async (t) => {
    const tab = await site.open(t);
    const typed = { ㅌ7ㅇㅔㅓㄹ: "X7DPJF", ㅌ7에ㅓㄹ: "X7DPJF", 봙2: "QHKFR2", ㅄ뀨23: "QTRB23" };
    for (const [hangul, code] of Object.entries(typed)) {
      await enterInCodeBox(tab, hangul);
      await tab.heading(`There is no room ${code}`);
    }
  });

  it("the link that was made for the opponent asks before it gives a second seat", async (t) => {
    const { room, black, white } = await startGame(site.server);
    const tab = await (await site.open(t, DESKTOP)).go(`r/${room}#token=${black.joined.token}`);
    await white.drop();
    await tab.sees("offline");
    await tab.press("More", "New link for your opponent");
    const link = await tab.role("textbox", "Link").inputValue();

    await tab.go(link);
    await tab.press("Back to my seat");
    await tab.heading("Your turn");
    await tab.page.reload();
    await tab.heading("Your turn");

    await tab.go(link);
    await tab.press("Use the link here", "Resign");
    await tab.heading("Resign for Black?");
  });

  it("Play on an invite that has just been cancelled says so", async (t) => {
    const host = await connect(site.server);
    const tab = await (await site.open(t)).go((await host.create()).invite);
    await tab.control("Play").waitFor();
    await host.act("claim", { result: "abort" });
    await tab.press("Play");
    await tab.heading("This invite was cancelled");
    assert.equal(await tab.page.locator(".toast p").count(), 0);
  });
});
