import assert from "node:assert/strict";
import { it } from "node:test";

import { connect } from "../support/client.mjs";
import { startGame } from "../support/game.mjs";
import { api, http } from "../support/http.mjs";
import { serve } from "../support/server.mjs";
import { DESKTOP, PHONE, seatAgainstClient } from "./browser.mjs";
import { browserSuite } from "./suite.mjs";

const FIRST_LOAD_BUDGET = 80 * 1024;

browserSuite("ways into a game", {}, (site) => {
  it("the first load is within 80 KiB, even with gzip alone, and its assets are cached", async (t) => {
    const tab = await site.open(t, PHONE);
    const paths = new Set();
    tab.page.on("request", (request) => paths.add(new URL(request.url()).pathname));
    await tab.go();
    await tab.idle();

    let total = 0;
    for (const path of paths) {
      const { bytes, headers } = await http(site.server, path, {
        headers: { "accept-encoding": "gzip" },
      });
      total += bytes.length;
      if (/\.(js|css)$/.test(path)) assert.match(headers["cache-control"], /immutable/);
    }
    t.diagnostic(`The first load is ${total} bytes in ${paths.size} requests`);
    assert.ok([...paths].some((path) => path.endsWith(".js")));
    assert.ok(total <= FIRST_LOAD_BUDGET, `${total} bytes`);
  });

  it("a new home page has no empty card, and the form shows only the start and the clock", async (t) => {
    const tab = await (await site.open(t, PHONE)).go();
    await tab.idle();
    assert.equal(await tab.page.locator(".card").count(), 0);
    await tab.press("Play a friend");
    assert.deepEqual(await tab.page.locator("legend:visible, .toggle:visible").allTextContents(), [
      "Start",
      "Clock (minutes + seconds a move)",
      "Or a slow game (time for each move)",
    ]);
  });

  it("an invite takes two clicks, is copied on plain http, and starts the game in one", async (t) => {
    const host = await (await site.open(t, PHONE)).go();
    assert.equal(await host.page.evaluate(() => isSecureContext), false);
    await host.press("Play a friend", "Create invite link", "Copy");
    await host.sees("Copied");
    await host.role("img", "QR code of the link").waitFor();
    const invite = await host.role("textbox", "Invite link").inputValue();

    const scratch = await (await host.duplicate()).go();
    await scratch.role("textbox", "Room code").press("ControlOrMeta+V");
    assert.equal(await scratch.role("textbox", "Room code").inputValue(), invite);

    const guest = await (await site.open(t)).go(invite);
    await guest.heading(/^\w+ \w+ is waiting to play$/);
    const summary = await api(site.server, `/api/rooms/${invite.split("/").pop()}`, "RoomSummary");
    assert.equal(summary.status, "waiting");
    await guest.press("Play");
    await Promise.all([host, guest].map((tab) => tab.heading(/Your turn|Black to move/)));
  });

  it("a link made at localhost is one that friends can use, and says how far it reaches", async (t) => {
    const server = await serve(t, { args: ["--public-url", "https://kono.example"] });
    const host = await (await site.open(t, DESKTOP, server)).go();
    await host.press("Play a friend", "Create invite link");
    await host.sees("anywhere");
    assert.match(
      await host.role("textbox", "Invite link").inputValue(),
      /^https:\/\/kono\.example\/r\//,
    );
  });

  it("the game has the chosen rules, clock and side, and the name is remembered", async (t) => {
    const tab = await (await site.open(t)).go();
    await tab.press("Play a friend");
    await tab.role("textbox", "Your name").fill("민준 🐯");
    for (const option of ["Classic", "3+2", "White"]) await tab.choose(option);
    await tab.press("Create invite link");
    const code = await tab.page.locator(".room-code").textContent();
    const summary = await api(site.server, `/api/rooms/${code}`, "RoomSummary");
    assert.equal(summary.variant, "classic");
    assert.deepEqual(summary.time_control, { initial_ms: 180_000, increment_ms: 2000 });
    assert.equal(summary.players.white.name, "민준 🐯");

    await tab.press("Cancel");
    await tab.heading("This invite was cancelled");
    await tab.go("games");
    await tab.sees("Games that you start will wait for you here.");
    await tab.press("Kono", "Play the computer");
    assert.equal(await tab.role("textbox", "Your name").inputValue(), "민준 🐯");
  });

  it("an invite that was cancelled says so", async (t) => {
    const host = await connect(site.server);
    const { invite } = await host.create();
    await host.act("claim", { result: "abort" });
    await (await (await site.open(t)).go(invite)).heading("This invite was cancelled");
  });

  it("a code is read in any case, and an unknown one offers a new game", async (t) => {
    const { room } = await (await connect(site.server)).create();
    const tab = await (await site.open(t)).go();
    await tab.role("textbox", "Room code").fill(` ${room.toLowerCase()} `);
    await tab.press("Join");
    await tab.heading("Ana is waiting to play");

    await tab.go("r/ZZZZZZ");
    await tab.heading("There is no room ZZZZZZ");
    await tab.press("New game", "Create invite link");
    await tab.heading("Invite a friend");
  });

  it("the lobby follows public rooms, to join or to watch", async (t) => {
    const player = await (await site.open(t)).go();
    const viewer = await (await site.open(t, PHONE)).go();
    await player.idle();
    const host = await connect(site.server);
    await host.create({ public: true });
    await player.press("Play");
    await host.until(({ status }) => status === "playing");
    await host.move("a1b2");

    await viewer.press("Watch");
    await viewer.shows(host.state.position);
    await viewer.role("button", "a1b2").waitFor();
    assert.equal(await viewer.page.locator(".movable").count(), 0);
    await player.sees("1 watching");
    await viewer.page.reload();
    await viewer.heading("White to move");
  });

  it("the lobby and the invite show a set-up start, and a public room offers no seat link", async (t) => {
    const host = await connect(site.server);
    const position = "wwwww/w...w/...../bb..b/.bbbb w";
    const { invite } = await host.create({ public: true, position });
    const tab = await site.open(t, PHONE);
    for (const link of ["", invite]) {
      await tab.go(link);
      await tab.sees("Set-up position");
      await tab.role("img", "The game starts from this position").waitFor();
    }
    await tab.press("Play");
    await tab.shows(position);
    await host.drop();
    await tab.sees("offline");
    await tab.press("More");
    await tab.control("Invite spectators").waitFor();
    assert.equal(await tab.control("New link for your opponent").count(), 0);
  });

  it("the waiting screen shows what a visitor says", async (t) => {
    const tab = await (await site.open(t, PHONE)).go();
    await tab.press("Play a friend", "Create invite link");
    const visitor = await connect(site.server);
    await visitor.join(await tab.page.locator(".room-code").textContent(), { watch: true });
    visitor.send({ type: "chat", text: "two minutes" });
    await tab.sees("two minutes");
  });

  it("whoever presses Play too late watches", async (t) => {
    const host = await connect(site.server);
    const { invite, room } = await host.create();
    const tab = await (await site.open(t)).go(invite);
    await tab.heading("Ana is waiting to play");
    await (await connect(site.server)).join(room);
    await tab.press("Play");
    await tab.sees("Someone else took the seat");
    await tab.heading("Black to move");
  });

  it("an invite to a full room names the players and offers only Watch", async (t) => {
    const { room } = await startGame(site.server);
    const tab = await (await site.open(t)).go(`r/${room}`);
    await tab.heading("Ana vs Ben");
    assert.equal(await tab.control("Play").count(), 0);
  });

  it("the home page lists an unfinished game, and the back button returns to it", async (t) => {
    const tab = await site.open(t);
    await seatAgainstClient(tab, site.server);
    await tab.press("Kono");
    await tab.role("region", "Your games").getByText("Your turn").waitFor();
    await tab.page.goBack();
    await tab.heading("Your turn");
    await tab.page.goForward();
    await tab.press("Resume");
    await tab.heading("Your turn");
  });

  it("two players share a device, and need not ask each other for a takeback", async (t) => {
    const tab = await (await site.open(t, PHONE)).go();
    await tab.press("Two players on this device");
    await tab.move("a1b2");
    await tab.move("e4d3");
    await tab.heading("Black to move");
    await tab.page.reload();
    await tab.press("Take back");
    await tab.shows("wwwww/w...w/...../bb..b/.bbbb w");
    await tab.press("Resign", "Resign");
    await tab.heading("Black wins");
    await tab.press("Rematch");
    await tab.move("e1d2");
    await tab.heading("White to move");
  });

  it("a host who opens their own invite can take the other seat", async (t) => {
    const first = await (await site.open(t)).go();
    await first.press("Play a friend");
    await first.choose("Black");
    await first.press("Create invite link");
    await first.heading("Invite a friend");
    const second = await first.duplicate();
    await second.press("Take the other seat");
    await first.play("a1b2");
    await second.move("e4d3");
    await first.shows("wwwww/w..../...w./bb..b/.bbbb b");
  });

  it("the language follows the browser, and a choice of language or theme is kept", async (t) => {
    const tab = await (
      await site.open(t, { ...DESKTOP, locale: "ko-KR", colorScheme: "dark" })
    ).go();
    await tab.heading("오밭고누");
    await tab.page.locator("html[lang=ko][data-theme=dark]").waitFor();
    await tab.press("설정");
    await tab.choose("English");
    await tab.choose("Light");
    await tab.page.reload();
    await tab.heading("Five-Field Kono");
    await tab.page.locator("html[lang=en][data-theme=light]").waitFor();
  });

  it("a server with a password asks once, and then shows the page that was asked for", async (t) => {
    const server = await serve(t, { args: ["--password", "open sesame"] });
    const tab = await (await site.open(t, PHONE, server)).go("learn");
    await tab.page.getByLabel("Password").fill("barley");
    await tab.press("Enter");
    await tab.sees("That is not the password");
    await tab.page.getByLabel("Password").fill("open sesame");
    await tab.press("Enter");
    await tab.heading("Stones step diagonally");
    await tab.go();
    await tab.press("Two players on this device");
    await tab.heading("Black to move");
  });

  it("everything works under a path prefix", async (t) => {
    const server = await serve(t, { args: ["--public-url", "https://kono.example/games/kono"] });
    const tab = await (await site.open(t, DESKTOP, { url: `${server.url}/games/kono` })).go();
    await tab.press("Two players on this device");
    await tab.heading("Black to move");
    await tab.page.reload();
    await tab.move("a1b2");
    await tab.press("Rules");
    assert.equal(new URL(tab.page.url()).pathname, "/games/kono/rules");
  });

  it("a game can be played with storage blocked, or after it was damaged", async (t) => {
    const spoilers = [
      () => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("blocked") }),
      () => {
        localStorage.setItem("kono.1.seats@/", '[null, {"code": 7}]');
        localStorage.setItem("kono.1.settings@/", "{");
      },
    ];
    for (const spoil of spoilers) {
      const tab = await site.open(t);
      await tab.page.addInitScript(spoil);
      await tab.go();
      await tab.press("Two players on this device");
      await tab.move("a1b2");
      await tab.heading("White to move");
    }
  });

  it("seats and settings stored in the first format are still read", async (t) => {
    const { room, black } = await startGame(site.server);
    const tab = await site.open(t);
    await tab.page.addInitScript(
      ([code, token]) => {
        localStorage.setItem(
          "kono.1.seats@/",
          JSON.stringify([{ code, credentials: [{ token }] }]),
        );
        localStorage.setItem("kono.1.settings@/", '{"name":"Ana","language":"ko"}');
      },
      [room, black.joined.token],
    );
    await tab.go(`r/${room}`);
    await tab.heading("내 차례");
  });
});
