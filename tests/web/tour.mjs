// Walks through every screen of the page, in either language.
import { connect } from "../support/client.mjs";
import { ask, ready } from "../support/club.mjs";
import { play, startGame } from "../support/game.mjs";
import { seatAgainstClient } from "./browser.mjs";
import { gameNight, makeClub, member } from "./club.mjs";
import { challenge, connectAs, connectPlayer, pair } from "./players.mjs";

const CLOCK = { initial_ms: 600_000, increment_ms: 5000 };
const THREE_DAYS = 259_200_000;
const LONG_NAME = "Wilhelmina Featherstonehaugh-Kim";
const SET_UP = "wwwww/w...w/...../bb..b/.bbbb w";
const LOPSIDED_GAME = "a1b2 a5b4 b2a3 e5d4 c1b2 b4c3 a3b4 d4e5 b2a3 c3b2";

/** Calls `look(name, tab)` at each stop. `guarded` is a tab on a server that has a password. */
export async function tour(tab, { server, guarded }, look) {
  const { page } = tab;
  const see = async (name, selector) => {
    await page.locator(selector).first().waitFor();
    await look(name, tab);
  };
  const press = (selector, index = 0) => tab.activate(page.locator(selector).nth(index));
  const peek = async (name, selector, index, shown = "dialog") => {
    await press(selector, index);
    await see(name, shown);
    await page.keyboard.press("Escape");
  };

  const host = await connect(server);
  const { invite } = await host.create({
    name: "Dara",
    public: true,
    clock: CLOCK,
    position: SET_UP,
  });
  await tab.go();
  await peek("been-here", ".welcome .text-button");
  await tab.go(invite);
  await see("invitation", ".seats");

  const rival = await seatAgainstClient(tab, server, { name: LONG_NAME, clock: CLOCK });
  await see("game-start", ".status.go");
  await tab.move("b1c2");
  await rival.until(({ ply }) => ply === 1);
  await rival.move("a4b3");
  rival.send({ type: "draw", accept: false });
  await see("game-offer", ".status.ask");
  await press(".status .button", 1);
  await press("[data-point=c1]");
  await see("game-turn", ".status.go");
  await peek("game-menu", ".tools > :last-child");
  await peek("game-resign", ".tools > .tool", 2);
  await tab.move("a2b1");
  await see("game-warning", "dialog");
  await press("dialog .danger");
  await rival.until(({ ply }) => ply === 3);
  await rival.move("b3a2");
  await see("game-over", ".goal.filled");
  rival.send({ type: "rematch", accept: false });
  await see("game-rematch", ".status.ask");
  rival.send({ type: "chat", text: "That was the blockade. Again? 한 판 더!" });
  if (tab.touch) await press(".tool:has(.unread)");
  await see("game-chat", ".chat p");

  await tab.go();
  await see("home", ".listing li .primary");
  await peek("settings", ".header > .icon-button");
  await peek("new-computer", ".ways-in > .large", 1);
  await press(".ways-in > .primary");
  await see("new-friend", "dialog");
  await press("dialog .primary");
  await see("waiting", ".qr");

  await tab.go("games");
  await see("games", ".scores");
  await tab.go("link");
  await see("link", "form input");
  await tab.go("me");
  await see("me", ".listing li");
  await peek("me-sign-out", ".listing li .button");
  await press("[aria-label] > .buttons > .primary");
  await see("me-link", "dialog svg.qr");
  const other = await connectPlayer(server, LONG_NAME);
  const code = await page.locator(".room-code").textContent();
  await other.request({ type: "link_open", code });
  await see("me-link-question", "dialog .seats");
  await page.keyboard.press("Escape");

  const own = await connectAs(tab, server);
  await tab.go(`r/${await pair(other, own, { per_move_ms: THREE_DAYS, side: "black" })}`);
  await see("game-slow", ".status a.primary");
  await challenge(other, own, { clock: CLOCK });
  await see("game-challenged", ".challenge");
  await tab.go();
  await see("home-challenged", ".challenge");
  await other.act("claim", { result: "abort" });

  const players = await startGame(server);
  const { game } = await play(players, LOPSIDED_GAME);
  await players.white.act("resign");
  await tab.go(`g/${game}`);
  await press(".turning-points button");
  await see("review", ".arrow");

  await tab.go("analysis#moves=b1c2.a4b3");
  await see("analysis", ".value-mark");
  await peek("analysis-open", ".tools > .tool", 1);
  await peek("analysis-share", ".tools > .tool", 3, "dialog input");
  await press(".tools > .tool");
  await see("analysis-setup", ".choice");

  await tab.go("puzzles");
  await see("puzzle", ".movable");
  await press(".puzzle-kinds a", 2);
  await see("puzzle-mistake", ".puzzle-kinds :last-child[aria-current=true]");
  await tab.go("learn");
  await tab.move("c1d2");
  await see("learn", ".status.go");
  await tab.go("rules");
  await see("rules", ".rules");
  await tab.go("r/ZZZZZZ");
  await see("expired", ".card");

  await tab.go("c/new");
  await see("club-new", "form");
  const club = await makeClub(tab, "Ben");
  await see("club-alone", "svg.qr");
  await press(".event-tools .primary");
  await see("club-start", "dialog");
  await press("dialog .primary");
  await page.locator(".readiness").waitFor();
  const names = ["Ana", LONG_NAME, "민준", "Dara"];
  const [ana, , minjun, dara] = await gameNight(server, club, names, { rounds: 2, plies: 4 });
  await ask(ana, { type: "club_chat", club, text: "Pizza at eight. 한 판 더!" });
  await minjun.close();
  await ask(await member(server, "New phone", club), {
    type: "club_claim",
    club,
    player: minjun.player,
  });
  await see("club", ".club-top .primary");
  await peek("club-challenge", "button.chip");
  await peek("club-decide", ".live-boards .text-button");
  await peek("club-change-result", ".cross-table ~ .event-tools > :last-child");
  await peek("club-menu", ".club-top .icon-button");
  await tab.go(`c/${club}/screen`);
  await see("club-projector", ".cross-table .live");
  await tab.go();
  await see("home-clubs", ".home-clubs .board");
  await press(".home-clubs .primary");
  await press(".readiness .primary");
  await dara.act("resign");
  await ready(dara, club);
  await dara.join((await dara.next("paired")).room);
  await dara.act("resign");
  await see("game-event-over", ".status button.primary");
  await peek("club-claim", ".challenge .primary");

  await ask(own, { type: "event_end", club });
  await ask(own, { type: "event_start", club, per_move_ms: THREE_DAYS });
  for (const each of [own, ana, dara]) await ready(each, club);
  await tab.go(`c/${club}`);
  await see("club-league", ".club .game-row");

  await guarded.go();
  await guarded.page.locator("[type=password]").waitFor();
  await look("password", guarded);
  await host.act("claim", { result: "abort" });
}
