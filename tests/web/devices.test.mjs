import assert from "node:assert/strict";
import { it } from "node:test";

import { serve } from "../support/server.mjs";
import { alternate, DESKTOP, eventually, PHONE, seatAgainstClient, Tab } from "./browser.mjs";
import { connectAs, connectPlayer, keyOf, linkDevices, pair, startLink } from "./players.mjs";
import { browserSuite } from "./suite.mjs";

const KAKAO =
  "Mozilla/5.0 (Linux; Android 14; wv) Chrome/120.0 Mobile Safari/537.36 KAKAOTALK 10.4";

function cookieHolds(tab, key) {
  return eventually(async () => {
    const saved = await tab.page.evaluate(async () => (await fetch("/api/me/cookie")).json());
    assert.equal(saved.key, key);
  });
}

browserSuite("a player's devices", {}, (site) => {
  it("two tabs that each make a key end with the same one", async (t) => {
    const first = await site.open(t, PHONE);
    const second = new Tab(await first.page.context().newPage(), first.base, true);
    const keysSent = new Map();
    for (const tab of [first, second]) {
      tab.page.on("websocket", (socket) =>
        socket.on("framesent", ({ payload }) => {
          const { type, key } = JSON.parse(payload);
          if (type === "hello") keysSent.set(tab, key);
        }),
      );
    }
    await first.go();
    await cookieHolds(first, await keyOf(first));
    // As if the second had looked before the first had written.
    await first.page.context().clearCookies();
    await second.page.addInitScript(() => localStorage.clear());
    await second.go();
    const key = await keyOf(second);
    await eventually(() => assert.deepEqual([...keysSent.values()], [key, key]));
    await cookieHolds(first, key);
  });

  it("the cookie brings back the player after storage was cleared, on plain http", async (t) => {
    const tab = await site.open(t, PHONE);
    const rival = await seatAgainstClient(tab, site.server);
    await cookieHolds(tab, await keyOf(tab));
    await tab.page.evaluate(() => localStorage.clear());
    await tab.page.reload();
    await alternate(tab, rival, "a1b2");
    await tab.press("Settings");
    assert.equal(await tab.role("textbox", "Your name").inputValue(), "Ben");
  });

  it("a new name shows in a game under way, and a blank one changes nothing", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server);
    await tab.press("Settings");
    const name = tab.role("textbox", "Your name");
    await name.fill("민준");
    await tab.page.keyboard.press("Escape");
    await rival.until(({ players }) => players.black.name === "민준");
    await tab.press("Settings", "Name and devices");
    await tab.heading("Your devices");
    await name.fill(" ");
    await name.press("Enter");
    await eventually(async () => assert.equal(await name.inputValue(), "민준"));
  });

  it("a link is confirmed by name on both devices, which then have each other's games", async (t) => {
    const [desk, phone] = [await site.open(t), await site.open(t, PHONE)];
    const rival = await seatAgainstClient(desk, site.server);
    await phone.go();
    await (await connectAs(phone, site.server, "Benny")).create({ bot: "easy" });

    const link = await startLink(desk);
    await desk.role("img", "QR code of the link").waitFor();
    await phone.go(link);
    await phone.heading("Become Ben on this device?");
    assert.equal(new URL(phone.page.url()).hash, "");
    await phone.press("Both are mine");
    await phone.sees("Now confirm on the other device.");
    await desk.page.reload();
    await desk.sees("Benny");
    await desk.press("Both are mine", "Your games");
    await desk.sees("Computer (Easy)");

    await phone.go(rival.joined.invite);
    await alternate(phone, rival, "a1b2");
    await phone.go(link);
    await phone.page.getByRole("alert").waitFor();
  });

  it("a code can be typed, and either device can refuse", async (t) => {
    const [desk, phone] = [await site.open(t), await site.open(t, PHONE)];
    await phone.go("link");
    for (const [refuser, other] of [
      [desk, phone],
      [phone, desk],
    ]) {
      await startLink(desk);
      const code = await desk.page.locator(".room-code").textContent();
      await phone.role("textbox", "Code").fill(code.toLowerCase());
      await phone.press("Next");
      await other.press("Both are mine");
      await other.sees("Now confirm");
      await refuser.press("Cancel");
      await other.sees("Nothing has changed");
    }
  });

  it("two who are playing each other cannot be linked, and are told why in Korean", async (t) => {
    const tab = await (await site.open(t, { ...DESKTOP, locale: "ko-KR" })).go();
    const ana = await connectPlayer(site.server, "Ana");
    await pair(ana, await connectAs(tab, site.server));
    await tab.go((await ana.request({ type: "link_start" })).link);
    await tab.sees("끝나지 않아 연결할 수 없습니다");
  });

  it("a link that a restart has ended is taken off the screen", async (t) => {
    const server = await serve(t);
    const tab = await site.open(t, DESKTOP, server);
    await startLink(tab);
    await server.restart();
    await tab.sees("The link ended while the connection was down.");
    await tab.press("Link another device");
    await tab.role("textbox", "Link").waitFor();
  });

  it("a device that is signed out loses its seat and its name, and is told", async (t) => {
    const [desk, phone] = [await site.open(t), await site.open(t, PHONE)];
    const rival = await seatAgainstClient(desk, site.server);
    await linkDevices(desk, phone);
    await phone.press("Resume");
    await phone.heading("Your turn");

    await desk.role("button", "Sign out", desk.page.locator("li", { hasText: "online" })).click();
    await desk.press("Sign out");
    await phone.sees("This browser was signed out");
    await phone.control("Watch").waitFor();
    assert.equal(await phone.role("textbox", "Your name").inputValue(), "");
    await eventually(async () => assert.equal(await desk.page.locator("li").count(), 1));
    await desk.go(rival.joined.invite);
    await alternate(desk, rival, "a1b2");
  });

  it("a shared computer is left clean, in all its tabs", async (t) => {
    const tab = await site.open(t);
    const { joined } = await seatAgainstClient(tab, site.server);
    const [key, token] = [await keyOf(tab), await tab.token()];
    const twin = await tab.duplicate();
    await twin.heading("Your turn");
    await tab.go("me");
    await tab.press("Sign out");
    await tab.sees("This is your only device");
    await tab.press("Sign out");
    await tab.sees("This browser was signed out");
    await twin.control("Watch").waitFor();

    const left = await tab.page.evaluate(() => JSON.stringify({ ...localStorage }));
    for (const secret of [key, token, joined.room, "Ben"]) assert.ok(!left.includes(secret), left);
    await cookieHolds(tab, await keyOf(tab));
  });

  it("only a chat app's browser is shown the way to the player's own", async (t) => {
    const inApp = await site.open(t, { ...PHONE, userAgent: KAKAO });
    const rival = await seatAgainstClient(inApp, site.server);
    await inApp.press("More", "Carry on in your own browser", "Link another device");
    await inApp.sees("open it in your own browser");
    const own = await site.open(t, PHONE);
    await own.go(await inApp.role("textbox", "Link").inputValue());
    await own.sees("KakaoTalk, Android");
    for (const tab of [own, inApp]) await tab.press("Both are mine");
    await own.control("Resume").waitFor();
    assert.equal(await own.page.getByText("built-in browser").count(), 0);
    await own.press("Resume");
    await alternate(own, rival, "a1b2");
  });
});
