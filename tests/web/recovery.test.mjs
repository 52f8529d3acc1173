import assert from "node:assert/strict";
import { it } from "node:test";

import { connect } from "../support/client.mjs";
import { enter, startGame } from "../support/game.mjs";
import { serve, temporaryFolder } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { alternate, DESKTOP, PHONE, seatAgainstClient } from "./browser.mjs";
import { connectAs, connectPlayer, pair } from "./players.mjs";
import { browserSuite } from "./suite.mjs";
import { lose, tapWebSockets } from "./tap.mjs";

browserSuite("keeping a seat", {}, (site) => {
  it("the page outlives a killed server with no reload, and a move made meanwhile counts", async (t) => {
    const server = await serve(t);
    const tab = await site.open(t, PHONE, server);
    let rival = await seatAgainstClient(tab, server);
    const { room, token } = rival.joined;
    await tab.page.evaluate(() => (window.neverReloaded = true));
    await alternate(tab, rival, "a1b2 a5b4");

    for (const [ours, theirs] of [
      ["e1d2", "e5d4"],
      ["b2a3", "b4c3"],
    ]) {
      await server.kill();
      await tab.heading("Reconnecting…");
      await tab.move(ours);
      await server.restart();
      rival = await enter(server, room, { token });
      await rival.until(({ last }) => last === ours);
      await alternate(tab, rival, theirs);
    }
    await tab.heading("Your turn");
    assert.equal(await tab.page.locator(".moves li").count(), 6);
    assert.ok(await tab.page.evaluate(() => window.neverReloaded));
  });

  it("a perfect bot that has lost its solver says so in the page's language", async (t) => {
    const server = await serve(t, { tables: true });
    const ana = await connect(server);
    const { invite, token } = await ana.create({ bot: "perfect", side: "black" });
    await server.restart({ args: ["--no-solver"] });
    const tab = await site.open(t, { ...DESKTOP, locale: "ko-KR" }, server);
    await tab.go(`${invite}#token=${token}`);
    await tab.move("a1b2");
    await tab.sees("컴퓨터 (어려움) 서버의 풀이 기능을 쓸 수 없어 어려움 난이도로 이어서 둡니다.");

    await server.restart({ args: [] });
    await tab.move("e1d2");
    await tab.sees("컴퓨터 (완벽) 서버의 풀이 기능을 다시 쓸 수 있어");
  });

  it("a reload brings back the seat, the moves and the chat", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server);
    rival.send({ type: "chat", text: "still there?" });
    await alternate(tab, rival, "a1b2 a5b4");
    await tab.page.reload();
    await tab.sees("still there?");
    await tab.role("button", "a1b2").waitFor();
    await alternate(tab, rival, "e1d2");
  });

  it("two tabs share a seat, and closing one leaves the player online", async (t) => {
    const first = await site.open(t);
    const rival = await seatAgainstClient(first, site.server);
    const second = await first.duplicate();
    await alternate(second, rival, "a1b2 a5b4");
    await alternate(first, rival, "e1d2 e5d4");
    await second.shows(rival.state.position);
    await second.page.close();
    await alternate(first, rival, "b2a3");
    assert.ok(rival.state.players.black.online);
  });

  it("a page that slept catches up when it wakes", async (t) => {
    const tab = await site.open(t, PHONE);
    const tap = await tapWebSockets(tab);
    await tab.page.clock.install();
    const rival = await seatAgainstClient(tab, site.server);
    await alternate(tab, rival, "a1b2");

    // Asleep, it hears nothing and runs no timers, while the time of day moves on.
    let slept = false;
    tap.incoming = (message) => (slept ||= message.last === "a5b4");
    await rival.move("a5b4");
    await poll(() => slept, "the move to be missed");
    tap.mend();
    await tab.page.clock.setSystemTime(Date.now() + 600_000);
    await tab.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await alternate(tab, rival, "e1d2");
    assert.equal(rival.state.ply, 3);
  });

  it("a page that the browser froze plays on when it is thawed", async (t) => {
    const tab = await site.open(t, PHONE);
    const rival = await seatAgainstClient(tab, site.server);
    await alternate(tab, rival, "a1b2");
    const devtools = await tab.page.context().newCDPSession(tab.page);
    await devtools.send("Page.setWebLifecycleState", { state: "frozen" });
    await rival.move("a5b4");
    await devtools.send("Page.setWebLifecycleState", { state: "active" });
    await alternate(tab, rival, "e1d2");
    assert.equal(rival.state.ply, 3);
  });

  it("a link that falls silent is given up within 30 seconds", async (t) => {
    const tab = await site.open(t);
    const tap = await tapWebSockets(tab);
    await tab.page.clock.install();
    const rival = await seatAgainstClient(tab, site.server);
    await tab.page.clock.pauseAt((await tab.page.evaluate(() => Date.now())) + 5000);
    tap.incoming = lose;
    await tab.page.clock.runFor(30_000);
    await tab.heading("Reconnecting…");
    tap.mend();
    await tap.cut();
    await tab.page.clock.resume();
    await alternate(tab, rival, "a1b2");
  });

  it("a seat is not lost with the message that grants it", async (t) => {
    const tab = await site.open(t);
    const tap = await tapWebSockets(tab);
    const rival = await connect(site.server);
    await tab.go((await rival.create({ side: "white" })).invite);
    tap.incoming = (message, deliver) => message.type === "me" && deliver(message);
    await tab.press("Play");
    await rival.until(({ status }) => status === "playing");
    await tab.page.goto("about:blank");
    tap.mend();
    await tab.go(rival.joined.invite);
    await alternate(tab, rival, "a1b2");
  });

  it("a private link carries the seat to another device, and leaves the address bar", async (t) => {
    const desk = await site.open(t);
    const rival = await seatAgainstClient(desk, site.server);
    await desk.press("More", "Continue on another device");
    const phone = await (
      await site.open(t, PHONE)
    ).go(await desk.role("textbox", "Link").inputValue());
    await alternate(phone, rival, "a1b2");
    assert.equal(new URL(phone.page.url()).hash, "");
    await desk.shows(rival.state.position);
  });

  it("an opponent who lost their token is given a new link", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server, { side: "black" });
    await rival.drop();
    await tab.sees("offline");
    await tab.press("More", "New link for your opponent");
    const other = await (
      await site.open(t, DESKTOP)
    ).go(await tab.role("textbox", "Link").inputValue());
    await other.play("a1b2");
    await tab.press("Close");
    await tab.heading("Your turn");
  });

  it("whoever opens the link for a player who is gone plays on as themselves", async (t) => {
    const tab = await (await site.open(t)).go();
    const [ben, ana] = [await connectAs(tab, site.server), await connectPlayer(site.server, "Ana")];
    await tab.go(`r/${await pair(ana, ben, { side: "black" })}`);
    await ana.drop();
    await tab.sees("offline");
    await tab.press("More", "New link for your opponent");
    await tab.sees("plays on under their own name");
    const other = await (await site.open(t)).go();
    await connectAs(other, site.server, "Cho");
    await other.go(await tab.role("textbox", "Link").inputValue());
    await other.heading("Your turn");
    await other.page.reload();
    await other.play("a1b2");
    await ben.until(({ players, ply }) => players.black.name === "Cho" && ply === 1);
    await other.press("Kono");
    await other.page.locator(".game-row", { hasText: /Ben.*Their turn/ }).waitFor();
  });

  it("a seat is kept while the server runs on the wrong data folder", async (t) => {
    const server = await serve(t);
    const tab = await site.open(t, PHONE, server);
    const { room } = (await seatAgainstClient(tab, server)).joined;
    await server.restart({ args: ["--data-dir", temporaryFolder()] });
    await tab.sees("This browser keeps your seat");
    await tab.go("games");
    await tab.sees("Games that you start will wait for you here");

    await server.restart();
    await tab.page.reload();
    await tab.press("Resume");
    await tab.heading("Your turn");
    assert.ok(tab.page.url().endsWith(room));
  });

  it("a room that has been missing for a month is forgotten", async (t) => {
    const tab = await (await site.open(t)).go();
    await tab.page.evaluate(() => {
      const held = (code, days) => ({
        code,
        credentials: [{ token: code }],
        missingSince: Date.now() - days * 86_400_000,
      });
      localStorage.setItem(
        "kono.1.seats@/",
        JSON.stringify([held("AAAAAA", 31), held("BBBBBB", 29)]),
      );
    });
    await tab.page.reload();
    await poll(async () => (await tab.token()) === "BBBBBB", "the older room to go");
  });

  it("a wrong seat link says so, and costs no seat that the browser already holds", async (t) => {
    const { room } = await startGame(site.server);
    const stranger = await (await site.open(t)).go(`r/${room}#token=wrong`);
    await stranger.sees("That seat link is not valid");
    await stranger.control("Watch").waitFor();

    const rival = await seatAgainstClient(stranger, site.server);
    await stranger.go(`${rival.joined.invite}#token=wrong`);
    await stranger.press("Use the link here");
    await stranger.sees("That seat link is not valid");
    await alternate(stranger, rival, "a1b2");
  });
});
