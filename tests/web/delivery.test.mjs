import assert from "node:assert/strict";
import { it } from "node:test";

import { enter } from "../support/game.mjs";
import { serve } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { alternate, PHONE, seatAgainstClient } from "./browser.mjs";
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

  it("the clocks stand while the server is down", async (t) => {
    const server = await serve(t);
    const tab = await site.open(t, PHONE, server);
    await tab.page.clock.install();
    const clock = { initial_ms: 600_000, increment_ms: 0 };
    await alternate(tab, await seatAgainstClient(tab, server, { clock }), "a1b2 a5b4");
    await server.kill();
    await tab.heading("Reconnecting…");
    const shown = () => tab.role("timer", "Black’s clock").textContent();
    const before = await shown();
    await tab.page.clock.fastForward(700_000);
    await tab.press("More", "Flip the board");
    assert.equal(await shown(), before);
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
