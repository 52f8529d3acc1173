import assert from "node:assert/strict";
import { it } from "node:test";

import { agree, enter, play, startGame } from "../support/game.mjs";
import { http } from "../support/http.mjs";
import { serve } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { DESKTOP, eventually, PHONE, seatAgainstClient } from "./browser.mjs";
import { challenge, connectAs, connectPlayer, keyOf, linkDevices, pair } from "./players.mjs";
import { browserSuite } from "./suite.mjs";

const DAY_MS = 86_400_000;

/** Waits until the list's rows match the patterns, one each. */
function listShows(tab, ...patterns) {
  return eventually(async () => {
    const rows = await tab
      .role("region", /^(Your|Earlier) games$/)
      .getByRole("listitem")
      .allTextContents();
    assert.equal(rows.length, patterns.length, rows.join("\n"));
    patterns.forEach((pattern, index) => assert.match(rows[index], pattern));
  });
}

browserSuite("your games", {}, (site) => {
  /** A tab on the home page, a connection of the same player, and an opponent. */
  async function begin(t, options = DESKTOP, server = site.server) {
    const tab = await (await site.open(t, options, server)).go();
    return { tab, ben: await connectAs(tab, server), ana: await connectPlayer(server, "Ana") };
  }

  it("the list and the tab's title follow a game, its end and its rematch", async (t) => {
    const { tab, ben, ana } = await begin(t);
    await pair(ana, ben);
    await listShows(tab, /Ana.*Your turn/);
    await tab.titled(/^\(1\) /);
    await ben.move("a1b2");
    await listShows(tab, /Their turn/);
    await tab.titled(/^Five-Field Kono/);
    await ana.until(({ ply }) => ply === 1);
    await ana.act("resign");
    await listShows(tab, /You won.*White resigned/);

    ana.send({ type: "rematch" });
    await listShows(tab, /You won · Offers a rematch/);
    await tab.titled(/^\(1\) /);
    const twin = await tab.duplicate();
    await tab.press("Open", "Accept");
    await tab.heading("Black to move");
    await tab.press("Kono");
    for (const each of [tab, twin]) await listShows(each, /Their turn/, /You won(?! ·)/);
    await tab.press("Room");
    await tab.sees("Score 1");
  });

  it("games that wait come first, and a cancelled invite leaves the list", async (t) => {
    const { tab, ben, ana } = await begin(t, PHONE);
    await pair(ana, ben);
    await pair(await connectPlayer(site.server, "Cho"), ben, { side: "black" });
    await ben.create();
    await listShows(tab, /Ana.*Your turn/, /Your invite/, /Cho.*Their turn/);
    await ben.act("claim", { result: "abort" });
    await listShows(tab, /Ana/, /Cho/);
  });

  it("every game is listed, in pages, with the score against each opponent", async (t) => {
    const { tab, ben, ana } = await begin(t);
    await pair(await connectPlayer(site.server, "Cho"), ben);
    await pair(ana, ben);
    for (let game = 0; game < 102; game++) {
      if (game > 0) await agree(ana, ben, "rematch");
      await (game < 2 ? ben : ana).act("resign");
      await Promise.all([ana, ben].map((client) => client.until(({ result }) => result)));
    }
    await tab.page.reload();
    await listShows(tab, /Cho.*Your turn/, /You won/, /You won/, /You won/);
    await tab.press("All games");
    await tab.role("row", "Ana 100 0 2").waitFor();
    const headings = await tab.page.locator(".listing h2").allTextContents();
    assert.deepEqual(headings.slice(-2), ["Scores", "Earlier games"]);
    await tab.press("Older games");
    await listShows(tab, /You lost/, /You lost/);
    await tab.control("Review").first().click();
    await tab.page.waitForURL(/\/g\/\w+$/);
  });

  it("the list catches up after a restart", async (t) => {
    const server = await serve(t);
    const { tab, ben, ana } = await begin(t, DESKTOP, server);
    const room = await pair(ana, ben);
    await listShows(tab, /Your turn/);
    await server.kill();
    await tab.role("region", "Your games").getByText("Reconnecting…").waitFor();
    await server.restart();
    const again = await connectAs(tab, server);
    await again.join(room);
    await again.act("resign");
    await listShows(tab, /You lost/);
  });

  it("stored seats that have no player are adopted, with their rooms' earlier games", async (t) => {
    const { room, black, white } = await startGame(site.server);
    const { game } = await white.act("resign");
    await black.until(({ result }) => result);
    await agree(black, white, "rematch");
    const tab = await (await site.open(t)).go("icon.svg");
    const credentials = [{ token: black.joined.token }];
    const seats = [{ code: room, credentials, side: "black", finished: { game, title: "A vs B" } }];
    await tab.page.evaluate(
      (json) => localStorage.setItem("kono.1.seats@/", json),
      JSON.stringify(seats),
    );
    await tab.go();
    await listShows(tab, /Ben.*Their turn/, /Ben.*You won/);
  });

  it("a seat that came by a link is listed, but brings no other game", async (t) => {
    const { ben, ana } = await begin(t);
    await pair(ana, ben);
    await pair(ana, ben);
    const tab = await site.open(t);
    await tab.go(`${ben.joined.invite}#token=${ben.joined.token}`);
    await tab.heading("Your turn");
    await tab.press("Kono");
    await listShows(tab, /Ben vs Ana/);
    await listShows(await tab.go("games"), /Ben vs Ana/);
  });

  it("a game still waits when its invite was open in two tabs", async (t) => {
    const ana = await connectPlayer(site.server, "Ana");
    const first = await (await site.open(t)).go((await ana.create({ side: "white" })).invite);
    const second = await first.duplicate();
    await second.control("Play").waitFor();
    await first.press("Play");
    for (const tab of [first, second]) await tab.heading("Your turn");
    for (const tab of [first, second]) {
      await tab.press("Kono");
      await tab.titled(/^\(1\) /);
    }
  });

  it("the nearest deadline comes first, and Next game leads through all that wait", async (t) => {
    const { tab, ben, ana } = await begin(t);
    const rooms = [];
    for (const per_move_ms of [DAY_MS, undefined, 3 * DAY_MS]) {
      rooms.push(await pair(ana, ben, { per_move_ms }));
    }
    await listShows(tab, /1 day a move/, /3 days a move/, /No clock/);
    await tab.go(`r/${rooms[1]}`);
    for (const next of [rooms[0], rooms[2]]) {
      await tab.play("a1b2");
      await tab.press("Next game");
      await tab.page.waitForURL(`**/r/${next}`);
    }
  });

  it("a slow game shows its deadline, and one tap leads to the next that waits", async (t) => {
    const { tab, ben, ana } = await begin(t, PHONE);
    const other = await pair(await connectPlayer(site.server, "Cho"), ben);
    await tab.press("Play a friend");
    for (const option of ["3 days", "Black"]) await tab.choose(option);
    await tab.press("Create invite link");
    await tab.sees("3 days a move");
    const joined = await ana.join(await tab.page.locator(".room-code").textContent());
    assert.equal(joined.per_move_ms, 3 * DAY_MS);
    await tab.sees(/(3 days|2 days 23 hours) left/);
    await ana.drop();
    await tab.sees("offline");
    await tab.press("More");
    await tab.control("Invite spectators").waitFor();
    assert.equal(await tab.control("New link for your opponent").count(), 0);
    await tab.press("Close");

    assert.equal(await tab.control("Next game").count(), 0);
    await tab.play("a1b2");
    await tab.press("Next game");
    await tab.heading("Your turn");
    assert.ok(tab.page.url().endsWith(other));
    await tab.titled(/^Your turn/);
  });

  it("a game against the computer waits for nobody, and one with a running clock comes first", async (t) => {
    const { tab, ben, ana } = await begin(t);
    await pair(ana, ben, { clock: { initial_ms: 600_000, increment_ms: 0 } });
    await play({ black: ben, white: ana }, "a1b2 a5b4");
    await pair(ana, ben, { per_move_ms: DAY_MS });
    await ben.create({ bot: "easy" });
    await listShows(tab, /10\+0/, /1 day a move/, /Computer/);
    await tab.titled(/^\(2\) /);
  });

  it("the latest results go by when they ended, and say why", async (t) => {
    const { tab, ben, ana } = await begin(t);
    const slow = await pair(ana, ben, { per_move_ms: DAY_MS });
    const cho = await connectPlayer(site.server, "Cho");
    for (let count = 0; count < 3; count++) {
      await pair(cho, ben);
      await cho.act("resign");
    }
    // Ends may be stored to the second.
    const second = Math.floor(Date.now() / 1000);
    await poll(() => Math.floor(Date.now() / 1000) > second, "the next second");
    await ben.join(slow);
    await ben.act("resign");
    await listShows(tab, /Ana.*You lost.*Black resigned/, /Cho/, /Cho/);
    await listShows(await tab.go(), /Ana/, /Cho/, /Cho/);
  });

  it("a game for two at one device is in no score, and goes on at a linked device", async (t) => {
    const desk = await (await site.open(t)).go();
    await desk.press("Two players on this device");
    await desk.move("a1b2");
    await desk.move("a5b4");
    await desk.heading("Black to move");
    const phone = await site.open(t, PHONE);
    await linkDevices(desk, phone);
    await listShows(phone, /Two players, one device.*In play/);
    await phone.titled(/^Five-Field Kono/);
    await phone.press("Resume");
    await phone.move("e1d2");
    await phone.move("e5d4");
    await phone.press("Resign", "Resign");
    await phone.heading("White wins");
    await listShows(await phone.go("games"), /Two players, one device.*White wins/);
    const headers = { "Kono-Player": await keyOf(phone) };
    const { text } = await http(site.server, "/api/me/scores", { headers });
    assert.deepEqual(JSON.parse(text).scores, []);
  });

  it("a stored game for two at one device becomes one", async (t) => {
    const { tab, ben } = await begin(t);
    const { room: code, token } = await ben.create();
    const second = await enter(site.server, code, { name: "Player 2" });
    const credentials = [{ token }, { token: second.joined.token }];
    const seats = JSON.stringify([{ code, credentials, owner: "player" }]);
    await tab.page.evaluate((json) => localStorage.setItem("kono.1.seats@/", json), seats);
    await listShows(await tab.go(), /Two players, one device/);
  });

  it("the lobby and the invite name a slow game's pace", async (t) => {
    const ana = await connectPlayer(site.server, "Ana");
    const { invite } = await ana.create({ public: true, per_move_ms: 7 * DAY_MS });
    const tab = await site.open(t);
    for (const link of ["", invite]) await (await tab.go(link)).sees("7 days a move");
  });

  it("a challenge is shown on any screen, to be declined, put off or accepted", async (t) => {
    const { tab, ben, ana } = await begin(t, PHONE);
    await tab.press("Rules");
    await challenge(ana, ben);
    await tab.hears("Ana challenges you");
    await tab.press("Decline");
    await ana.until(({ status }) => status === "over");
    await tab.titled(/^Rules/);

    await challenge(ana, ben);
    await tab.press("Later", "Kono", "Open", "Decline");
    await listShows(tab);

    await challenge(ana, ben);
    await tab.page.reload();
    await tab.press("Accept");
    await tab.heading("Your turn");
  });

  it("a challenger waits without a link, and is told of a refusal", async (t) => {
    const { tab, ben, ana } = await begin(t);
    const { room, invite } = await challenge(ben, ana);
    await tab.go(invite);
    await tab.heading("Waiting for Ana");
    assert.equal(await tab.control("Take the other seat").count(), 0);
    const stranger = await (await site.open(t)).go(invite);
    await stranger.press("Play");
    await stranger.sees("The seat is kept for Ana");
    await ana.request({ type: "decline_challenge", room });
    await tab.sees("Ana declined the challenge.");
  });

  it("a game of an event offers no takeback and no rematch", async (t) => {
    const { tab, ben, ana } = await begin(t);
    const { club } = await ana.request({ type: "club_create", name: "Class 3" });
    await ben.request({ type: "club_join", club });
    await ana.request({ type: "event_start", club });
    for (const member of [ana, ben]) await member.request({ type: "ready", club, ready: true });
    const { room } = await ana.next("paired");
    await ana.join(room);
    await tab.go(`r/${room}`);
    await tab.control("Resign").waitFor();
    assert.equal(await tab.control("Take back").count(), 0);
    await tab.press("Resign", "Resign");
    await tab.sees("resigned");
    assert.equal(await tab.control("Rematch").count(), 0);
  });

  it("a tab has one WebSocket, from the home page through a game and back", async (t) => {
    const tab = await site.open(t);
    let sockets = 0;
    tab.page.on("websocket", () => sockets++);
    const rival = await seatAgainstClient(tab, site.server);
    await tab.press("Kono");
    await rival.until(({ players }) => !players.black.online);
    await tab.press("Play the computer", "Start game");
    await tab.heading("Your turn");
    assert.equal(sockets, 1);
  });
});
