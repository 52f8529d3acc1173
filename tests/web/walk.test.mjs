// Two real pages play slow games at random, and are held to the server. They meet dead links, reloads
// and restarts, leave the room with actions pending, and open second tabs.
// KONO_WALK_STEPS makes the walk longer, and KONO_WALK_SEED chooses another.
import assert from "node:assert/strict";
import { it } from "node:test";

import { enter, safeMove, seededRandom, sideToMove } from "../support/game.mjs";
import { http } from "../support/http.mjs";
import { serve, UNLIMITED } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { DESKTOP, eventually, PHONE, Tab } from "./browser.mjs";
import { connectPlayer, keyOf, pair } from "./players.mjs";
import { browserSuite } from "./suite.mjs";
import { lose, tapWebSockets } from "./tap.mjs";

const STEPS = Number(process.env.KONO_WALK_STEPS ?? 16);
const SEED = Number(process.env.KONO_WALK_SEED ?? 1);

const DAY_MS = 86_400_000;
const FAULTS = ["none", "none", "request lost", "request lost", "answer lost", "server killed"];
const DETOURS = ["stay", "stay", "reload", "go home"];
const OFFER_TEXTS = {
  draw: [/You offered a draw/, /offers a draw/],
  takeback: [/You asked for a takeback/, /asks for a takeback/],
  rematch: [/You offered a rematch/, /offers a rematch/],
};

const capitalised = (word) => word[0].toUpperCase() + word.slice(1);

/** Counts the `ok`s that the server sends for actions, whether or not they reach the page. */
async function countOks(player, tab) {
  const tap = await tapWebSockets(tab);
  tap.onServerMessage = ({ type, id }) => (player.oks += Number(type === "ok" && id.length === 32));
  return tap;
}

async function watchPlayer(tab, name) {
  const player = { tab, name, oks: 0, linesRead: 0, twin: null };
  return Object.assign(player, { tap: await countOks(player, tab) });
}

/** Opens a second tab at `path`, or closes the one that is open. */
async function toggleTwin(player, path) {
  const { tab, twin } = player;
  player.twin = twin ? null : new Tab(await tab.page.context().newPage(), tab.base, tab.touch);
  if (twin) return twin.page.close();
  await countOks(player, player.twin);
  await player.twin.go(path);
  return player.twin.page.locator(".moves, .your-games").waitFor();
}

/** The tab's title counts the games that wait, and a home page lists them by their deadlines. */
async function assertListed(server, { key }, { page }) {
  const headers = { "Kono-Player": key };
  const { games } = JSON.parse((await http(server, "/api/me/games?open=1", { headers })).text);
  const urgency = ({ move_left_ms = Number.MAX_SAFE_INTEGER }) => move_left_ms;
  const waiting = games
    .filter(({ waits, room }) => waits && !page.url().endsWith(room))
    .sort((a, b) => urgency(a) - urgency(b));
  assert.equal(Number(/^\((\d+)\)/.exec(await page.title())?.[1] ?? 0), waiting.length);
  if (page.url().includes("/r/")) return;
  const roomsIn = (rows) =>
    page
      .locator(`${rows} > a:only-of-type`)
      .evaluateAll((links) => links.map(({ href }) => href.slice(-6)));
  const roomsOf = (entries) => entries.map(({ room }) => room);
  const open = games.filter(({ waits, result }) => waits || !result);
  assert.deepEqual(await roomsIn(".waits"), roomsOf(waiting));
  assert.deepEqual((await roomsIn(".game-row")).sort(), roomsOf(open).sort());
}

async function assertNothingPending({ page }) {
  const outbox = await page.evaluate(() => localStorage.getItem("kono.1.outbox@/"));
  assert.ok(
    JSON.parse(outbox ?? "[]").every(({ failure }) => failure),
    outbox,
  );
}

const sideOf = ({ name }, { players }) => (players.black.name === name ? "black" : "white");

/** What the player can do in this state, each as often as it should be chosen. */
function actionsFor(player, { state, moves, chat }, random, text) {
  const { tab } = player;
  const side = sideOf(player, state);
  const press = (...names) => ({ name: names[0], run: () => tab.press(...names) });
  const actions = [];
  const allow = (weight, action) => actions.push(...Array(weight).fill(action));

  async function say() {
    if (tab.touch) await tab.press(/^Chat/);
    await tab.role("textbox", "Chat message").fill(text);
    await tab.press("Send");
    if (tab.touch) await tab.press("Close");
    player.linesRead = chat.length;
  }
  allow(2, { name: "chat", text, run: say });

  const ourOffer = state.offer?.by === side ? state.offer.kind : null;
  if (state.offer && !ourOffer) for (const name of ["Accept", "Decline"]) allow(3, press(name));
  if (state.result) {
    if (!state.offer) allow(6, press("Rematch"));
    return actions;
  }
  if (sideToMove(state) === side) {
    const move = safeMove(state, random);
    allow(10, { name: "move", run: () => tab.move(move) });
  }
  if (ourOffer !== "draw") allow(1, press("Offer draw"));
  if (ourOffer !== "takeback" && moves.length >= 2) allow(1, press("Take back"));
  if (moves.length >= 2) allow(1, press("Resign", "Resign"));
  return actions;
}

async function assertShows(player, { state, moves, chat }) {
  const { tab } = player;
  const texts = (selector) => tab.page.locator(selector).allTextContents();
  const side = sideOf(player, state);
  const { offer, result } = state;
  await tab.page.locator(".status").waitFor();
  const [status] = await texts(".status");

  // The page waits a moment before it mentions a pending action, but it stores it at once.
  await assertNothingPending(tab);
  assert.equal(await tab.position(), state.position);
  assert.deepEqual(await texts(".moves li button"), moves);
  assert.doesNotMatch(status, /Sending|Waiting to send|Reconnecting/);
  assert.equal(await tab.page.locator(".last-pending, .pending").count(), 0);
  assert.equal(status.includes("Your turn"), !result && sideToMove(state) === side, status);
  assert.equal(status.includes("You won"), result?.winner === side, status);
  assert.equal(status.includes("You lost"), Boolean(result?.winner) && result.winner !== side);
  for (const [kind, [ours, theirs]] of Object.entries(OFFER_TEXTS)) {
    assert.equal(ours.test(status), offer?.kind === kind && offer.by === side, status);
    assert.equal(theirs.test(status), offer?.kind === kind && offer.by !== side, status);
  }

  if (tab.touch) {
    const unread = chat.filter(({ name, line }) => line > player.linesRead && name !== player.name);
    assert.equal(Number((await texts(".unread"))[0] ?? 0), unread.length);
  } else {
    const lines = chat.map(({ name, text }) => `${name} ${text}`);
    const shown = (await texts(".chat p")).map((line) => line.replace(/ +/g, " "));
    assert.deepEqual(shown, lines);
  }
}

/** `heard` is all that was announced while the room went from `before` to `after`. */
function assertAnnounced(player, heard, before, after) {
  const { state, moves } = after;
  const side = sideOf(player, state);
  const count = (pattern) => heard.filter((line) => pattern.test(line)).length;
  const newGame = state.game !== before.state.game;
  const changed = state.rev !== before.state.rev;
  const context = JSON.stringify(heard);

  assert.equal(count(/^The game has started/), Number(newGame), context);
  assert.equal(count(/^You won/), Number(changed && state.result?.winner === side), context);
  const lost = Boolean(state.result?.winner) && state.result.winner !== side;
  assert.equal(count(/^You lost/), Number(changed && lost), context);
  if (!changed) assert.equal(count(/ moved |^Your turn/), 0, context);
  if (changed && !state.result && sideToMove(state) === side)
    assert.ok(count(/^Your turn/), context);
  if (!newGame && moves.length > before.moves.length && state.last !== "pass") {
    const mover = capitalised(moves.length % 2 === 1 ? "black" : "white");
    const spoken = `${mover} moved ${state.last.slice(0, 2)} to ${state.last.slice(2)}.`;
    assert.equal(
      heard.findLast((line) => line.includes(" moved ")),
      spoken,
    );
  }
}

browserSuite("a random walk", {}, (site) => {
  it(`every action arrives once or is marked as not sent (seed ${SEED})`, async (t) => {
    const random = seededRandom(SEED);
    const pick = (choices) => choices[random(choices.length)];
    const server = await serve(t, UNLIMITED);
    const ana = await watchPlayer(await site.open(t, DESKTOP, server), "Ana");
    const ben = await watchPlayer(await site.open(t, PHONE, server), "Ben");
    const players = [ana, ben];

    await ana.tab.go();
    await ana.tab.press("Play a friend");
    await ana.tab.role("textbox", "Your name").fill("Ana");
    for (const option of ["3 days", "Black"]) await ana.tab.choose(option);
    await ana.tab.press("Create invite link");
    const room = await ana.tab.page.locator(".room-code").textContent();
    await ben.tab.go(`r/${room}`);
    await ben.tab.role("textbox", "Your name").fill("Ben");
    await ben.tab.press("Play");
    for (const { tab } of players) await tab.hears(/^The game has started/);

    // Each also has two games against Cho, which go on elsewhere and come and go in the lists.
    const cho = { name: "Cho", key: "the key of the third player" };
    const sideGames = [];
    for (const player of players) {
      player.key = await keyOf(player.tab);
      for (const days of [7, 1]) {
        const clients = await connectAll([cho, player]);
        sideGames.push({ player, code: await pair(...clients, { per_move_ms: days * DAY_MS }) });
        for (const client of clients) await client.close();
      }
    }

    function connectAll(people) {
      return Promise.all(people.map(({ name, key }) => connectPlayer(server, name, key)));
    }

    async function moveInSideGame({ player, code }) {
      const clients = await connectAll([cho, player]);
      for (const client of clients) await client.join(code);
      const mover = clients.find(({ joined, state }) => joined.side === sideToMove(state));
      if (mover.state.legal.length > 0) await mover.move(safeMove(mover.state, random));
      for (const client of clients) await client.close();
    }

    async function askServer() {
      const spectator = await enter(server, room, { watch: true });
      await spectator.close();
      return { ...spectator.joined, state: spectator.state };
    }

    async function arrives(player, action) {
      const { oks } = player;
      await action.run();
      await poll(() => player.oks > oks, `${player.name}'s ${action.name} to arrive`);
    }

    async function step(number, before, log) {
      const [actor, other] = pick([players, [ben, ana]]);
      const { tab, tap } = actor;
      const action = pick(actionsFor(actor, before, random, `line ${number}`));
      const fault = pick(FAULTS);
      const detour = pick(DETOURS);
      log.push(`${actor.name}: ${action.name}`, fault, detour);
      if (random(4) === 0) await toggleTwin(actor, pick(["", `r/${room}`]));
      if (actor.twin) log.push("two tabs");
      if (random(2) === 0) await moveInSideGame(pick(sideGames));
      for (const player of players) {
        await player.tab.forgetAnnouncements();
        player.oks = 0;
      }

      if (fault !== "none") tap.incoming = lose;
      if (fault === "none" || fault === "answer lost") await arrives(actor, action);
      else {
        tap.outgoing = lose;
        await action.run();
      }
      if (fault === "server killed") await server.kill();
      if (fault !== "none") await tab.sees(/^(Sending|Waiting to send) /);

      let reply;
      if (fault.endsWith("lost") && random(3) > 0) {
        const meanwhile = await askServer();
        await eventually(() => assertShows(other, meanwhile));
        reply = pick(actionsFor(other, meanwhile, random, `reply ${number}`));
        log.push(`${other.name}: ${reply.name}`);
        await arrives(other, reply);
      }

      if (detour === "go home") await tab.press("Kono");
      if (detour === "reload") await tab.page.goto("about:blank");
      else if (fault.endsWith("lost")) await tap.cut();
      tap.mend();
      if (fault === "server killed") await server.restart();
      if (detour === "reload") await tab.go(`r/${room}`);
      if (detour === "go home") {
        await eventually(async () => {
          await assertNothingPending(tab);
          await assertListed(server, actor, tab);
        });
        await tab.page.goBack();
      }

      // An offer or a refusal that the opponent has already undone leaves no trace in the state.
      const isTraceless =
        fault === "answer lost" && reply && /Offer|Take back|Rematch|Decline/.test(action.name);
      const isMoot = action.name === "Decline" && reply;
      const isMarked = async () => (await tab.page.locator(".not-sent").count()) > 0;

      const after = await eventually(async () => {
        const now = await askServer();
        assert.ok(now.state.players.black.online && now.state.players.white.online);
        const lines = now.chat.map(({ text }) => text);
        assert.deepEqual(lines, [...new Set(lines)]);
        // After a restart both tabs may send the action, and the server takes an offer twice as once.
        const oks = actor.twin && fault === "server killed" ? Math.min(actor.oks, 1) : actor.oks;
        const arrivals = action.text ? Number(lines.includes(action.text)) : oks;
        if (!reply || action.text) assert.deepEqual([arrivals, await isMarked()], [1, false]);
        else if (!isTraceless && !isMoot) assert.equal(arrivals, (await isMarked()) ? 0 : 1);

        for (const player of players) {
          await assertShows(player, now);
          for (const each of [player.tab, player.twin ?? []].flat())
            await assertListed(server, player, each);
          if (player === actor && detour !== "stay") continue;
          assertAnnounced(player, await player.tab.announcements(), before, now);
        }
        return now;
      });

      if (await isMarked()) {
        log.push("not sent");
        await tab.press("Dismiss");
      }
      return after;
    }

    let known = await askServer();
    for (let number = 1; number <= STEPS; number++) {
      const log = [];
      try {
        known = await step(number, known, log);
      } finally {
        t.diagnostic(`${number}. ${log.join(", ")}`);
      }
    }
  });
});
