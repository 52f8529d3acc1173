import assert from "node:assert/strict";
import { it } from "node:test";

import { connect } from "../support/client.mjs";
import { enter } from "../support/game.mjs";
import { http } from "../support/http.mjs";
import { serve } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { alternate, PHONE, seatAgainstClient } from "./browser.mjs";
import { connectAs, keyOf } from "./players.mjs";
import { browserSuite } from "./suite.mjs";
import { lose, tapWebSockets } from "./tap.mjs";

browserSuite("delivering actions", {}, (site) => {
  /** The tab has Black, and the client is to move. */
  async function startTapped(t, device) {
    const tab = await site.open(t, device);
    const tap = await tapWebSockets(tab);
    const rival = await seatAgainstClient(tab, site.server);
    await alternate(tab, rival, "a1b2 a5b4 e1d2");
    return { tab, tap, rival };
  }

  async function reconnect(tap) {
    await tap.cut();
    tap.mend();
  }

  /** Only this device's link goes down. Gives the function that brings it back. */
  async function goOffline(tab, tap) {
    await tab.page.context().setOffline(true);
    await tap.cut();
    await tab.heading("Reconnecting…");
    return () => tab.page.context().setOffline(false);
  }

  it("a chat line whose answer was lost is said once", async (t) => {
    const { tab, tap, rival } = await startTapped(t);
    tap.incoming = lose;
    await tab.role("textbox", "Chat message").fill("hello");
    await tab.press("Send");
    await rival.next("chat");
    await tab.sees("sending…");
    await reconnect(tap);
    await tab.page.locator(".chat .pending").waitFor({ state: "detached" });
    assert.equal((await enter(site.server, rival.joined.room)).joined.chat.length, 1);
  });

  it("a refused chat line is kept, and can be sent again", async (t) => {
    const { tab, tap, rival } = await startTapped(t);
    tap.outgoing = (message, deliver) => deliver({ ...message, key: "too short" });
    await tab.role("textbox", "Chat message").fill("hello");
    await tab.press("Send");
    await tab.sees("Not sent: your message. hello");
    tap.mend();
    await tab.page.reload();
    await tab.press("Send again");
    assert.equal((await rival.next("chat")).text, "hello");
  });

  it("a resignation outlasts a dead link and the opponent's move, but an offer is not sent", async (t) => {
    const { tab, tap, rival } = await startTapped(t);
    tap.outgoing = tap.incoming = lose;
    await tab.press("Offer draw", "Resign", "Resign");
    await tab.sees("Sending your draw offer, your resignation…");
    await rival.move("e5d4");
    await reconnect(tap);
    await tab.sees("Black resigned");
    await tab.page.locator(".not-sent", { hasText: "Not sent: your draw offer" }).waitFor();
  });

  it("a move made while the server is down is marked as waiting, and survives the page", async (t) => {
    const server = await serve(t);
    const tab = await site.open(t, PHONE, server);
    const { room, token } = (await seatAgainstClient(tab, server)).joined;
    await server.kill();
    await tab.move("a1b2");
    await tab.sees("Waiting to send a1b2");
    await tab.page.goto("about:blank");
    await server.restart();
    await tab.go(`r/${room}`);
    await (await enter(server, room, { token })).until(({ last }) => last === "a1b2");
  });

  it("an offer made while a move is pending follows that move", async (t) => {
    const { tab, tap, rival } = await startTapped(t);
    await alternate(tab, rival, "e5d4");
    tap.outgoing = lose;
    await tab.move("b2a3");
    await tab.press("Take back");
    await reconnect(tap);
    assert.equal((await rival.until(({ offer }) => offer)).last, "b2a3");
  });

  it("an offer that followed a move which was never played is not sent", async (t) => {
    const { tab, tap, rival } = await startTapped(t);
    await alternate(tab, rival, "e5d4");
    await tab.press("Take back");
    await rival.until(({ offer }) => offer);
    tap.outgoing = tap.incoming = lose;
    await tab.move("b2a3");
    await tab.press("Offer draw");
    await rival.act("takeback", { accept: true });
    await reconnect(tap);
    await tab.page.locator(".not-sent", { hasText: "Not sent: your draw offer" }).waitFor();
  });

  it("a gap in the moves makes the page join again", async (t) => {
    const { tab, tap, rival } = await startTapped(t);
    const otherDevice = await enter(site.server, rival.joined.room, { token: await tab.token() });
    tap.incoming = (message, deliver) => message.last === "e5d4" || deliver(message);
    await rival.move("e5d4");
    await otherDevice.until(({ last }) => last === "e5d4");
    await tab.shows((await otherDevice.move("b2a3")).position);
    await tab.role("button", "e5d4").waitFor();
  });

  it("a draw offer stands over one's own move, and its lapse is told", async (t) => {
    const { tab, rival } = await startTapped(t);
    await alternate(tab, rival, "e5d4");
    await tab.press("Offer draw");
    await alternate(tab, rival, "b2a3");
    assert.equal(rival.state.offer.kind, "draw");
    await rival.move("d4e5");
    await tab.sees("The draw offer has lapsed");
  });

  it("offering a draw agrees to the opponent's, even if the two offers cross", async (t) => {
    const { tab, tap, rival } = await startTapped(t);
    tap.incoming = lose;
    rival.send({ type: "draw", accept: false });
    await rival.until(({ offer }) => offer);
    await tab.press("Offer draw");
    assert.equal((await rival.until(({ result }) => result)).result.reason, "agreement");
  });

  it("with the link down, the clock runs on and the page says so, also under a pending move", async (t) => {
    const tab = await site.open(t, PHONE);
    const tap = await tapWebSockets(tab);
    await tab.page.clock.install();
    const clock = { initial_ms: 600_000, increment_ms: 0 };
    await alternate(tab, await seatAgainstClient(tab, site.server, { clock }), "a1b2 a5b4");
    await goOffline(tab, tap);
    await tab.sees("Time keeps running, unless the server itself is down.");
    const shows = (time) => tab.role("timer", "Black’s clock").filter({ hasText: time }).waitFor();
    await tab.page.clock.fastForward(120_000);
    await shows(/^7:/);
    await tab.move("e1d2");
    await tab.page.clock.fastForward(120_000);
    await shows(/^5:/);
  });

  it("a move and a resignation are delivered from the home page, which says that they wait", async (t) => {
    const { tab, tap, rival } = await startTapped(t, PHONE);
    await alternate(tab, rival, "e5d4");
    const goOnline = await goOffline(tab, tap);
    await tab.move("b2a3");
    await tab.press("Resign", "Resign", "Kono");
    const { room } = rival.joined;
    await tab.sees(`Waiting to send b2a3 in room ${room}, your resignation in room ${room}.`);
    await goOnline();
    const { last, result } = await rival.until((state) => state.result);
    assert.deepEqual([last, result], ["b2a3", { winner: "white", reason: "resignation" }]);
    await tab.sees("You lost");
    await tab.page
      .getByText(/^(Waiting to send|Sending)/)
      .and(tab.page.locator(".problem"))
      .waitFor({ state: "detached" });
    await rival.until(({ players }) => !players.black.online);
  });

  it("from another room, an action is delivered, and one that came too late is marked", async (t) => {
    const { tab, tap, rival } = await startTapped(t);
    const { room } = rival.joined;
    const other = await connect(site.server);
    const { invite } = await other.create();
    tap.outgoing = tap.incoming = lose;
    await tab.role("textbox", "Chat message").fill("back soon");
    await tab.press("Send", "Offer draw");
    await tab.page.goto("about:blank");
    await rival.move("e5d4");
    tap.mend();
    await tab.go(`${invite}?watch`);
    assert.equal((await rival.next("chat")).text, "back soon");
    await tab.page.locator(".not-sent", { hasText: `your draw offer in room ${room}` }).waitFor();
    await other.request({ type: "chat", text: "still here" });
    await tab.sees("still here");
  });

  it("a club whose answer was lost is made once, and its pending line outlasts a reload", async (t) => {
    const tab = await site.open(t);
    const tap = await tapWebSockets(tab);
    const own = await connectAs(await tab.go("c/new"), site.server);
    await tab.role("textbox", "Name of the club").fill("Class 3");
    let isMade = false;
    tap.incoming = (message, deliver) =>
      message.type === "club" ? (isMade = true) : deliver(message);
    await tab.press("Create club");
    await poll(() => isMade, "the club to be made");
    await reconnect(tap);
    await tab.heading("Class 3");
    const headers = { "Kono-Player": await keyOf(tab) };
    const { clubs } = JSON.parse((await http(site.server, "/api/me/clubs", { headers })).text);
    assert.equal(clubs.length, 1);

    await own.request({ type: "club_join", club: clubs[0].club });
    tap.outgoing = lose;
    await tab.role("textbox", "Chat message").fill("pizza at eight");
    await tab.press("Send");
    await tab.sees("sending…");
    await tab.page.goto("about:blank");
    tap.mend();
    await tab.go("rules");
    assert.equal((await own.next("club_chat")).text, "pizza at eight");
  });

  it("options that are changed while the server is down are the ones that count", async (t) => {
    const server = await serve(t);
    const tab = await (await site.open(t, PHONE, server)).go();
    await tab.press("Play a friend");
    await server.kill();
    await tab.press("Create invite link");
    await tab.sees("The server cannot be reached");
    await tab.choose("3+2");
    await tab.press("Create invite link");
    await server.restart();
    await tab.sees("Standard · 3+2");
  });

  it("no WebSocket is tried until the server answers over HTTP", async (t) => {
    const server = await serve(t);
    const tab = await site.open(t, PHONE, server);
    await seatAgainstClient(tab, server);
    const tried = { sockets: 0, requests: 0 };
    tab.page.on("websocket", () => tried.sockets++);
    tab.page.on("requestfailed", () => tried.requests++);
    await server.kill();
    await poll(() => tried.requests >= 2, "two attempts");
    assert.equal(tried.sockets, 0);
  });
});
