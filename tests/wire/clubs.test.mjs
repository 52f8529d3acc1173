// A club: its link, members, chat and challenges, and what an organiser can do.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { ask, follow, gather, visitor } from "../support/club.mjs";
import { agree, BLOCKADE, play, safeMove, seededRandom } from "../support/game.mjs";
import { api, apiRefuses, http } from "../support/http.mjs";
import { ROOT, serve, startProgram, UNLIMITED } from "../support/server.mjs";

const UNKNOWN = "ZZZZZZZZZZZZ";
const manage = (client, club, action, fields) =>
  ask(client, { type: "club_manage", club, action, ...fields });
const names = ({ members }) => members.map(({ name }) => name).join();
const myClubs = async (server, { headers }) =>
  (await api(server, "/api/me/clubs", "MyClubs", { headers })).clubs;

test("a club shows who is here, and outlasts a crash", async (t) => {
  const server = await serve(t);
  const { club, link, members } = await gather(server, ["Ana", "Ben"]);
  const [ana, ben] = members;
  assert.match(club, /^\w{12}$/);
  assert.equal(link, `${server.url}/c/${club}`);
  assert.deepEqual((await ana.next("club", ({ members }) => members.length === 2)).members, [
    { player: ana.player, name: "Ana", online: true, organiser: true },
    { player: ben.player, name: "Ben", online: true },
  ]);
  const [summary] = await myClubs(server, ben);
  assert.deepEqual([summary.club, summary.members, summary.online], [club, 2, ["Ana"]]);

  await ask(ben, { type: "rename", name: "Benjamin" }, "me");
  await ben.close();
  await ana.next("club", ({ members }) => members[1].name === "Benjamin" && !members[1].online);

  await server.kill();
  await server.restart();
  const back = await follow(await visitor(server, "", ana.key), ` ${club.toLowerCase()} `);
  assert.deepEqual([back.name, names(back), back.event], ["Fridays", "Ana,Benjamin", null]);
});

test("each follower's link is for the address that they used", async (t) => {
  const server = await serve(t);
  const { club, members } = await gather(server, ["Ana"]);
  const ben = await visitor(server, "Ben", undefined, { headers: { Host: "kono.example" } });
  await follow(ben, club);
  await follow(await visitor(server, "Cy"), club);
  const linkOf = async (client) =>
    (await client.next("club", ({ members }) => members.length === 3)).link;
  assert.equal(await linkOf(ben), `http://kono.example/c/${club}`);
  assert.equal(await linkOf(members[0]), `${server.url}/c/${club}`);
});

test("the page names the club, whatever a chat app leaves on its link", async (t) => {
  const server = await serve(t);
  const ana = await visitor(server, "Ana");
  const { club } = await ask(ana, { type: "club_create", name: '<b>"Us"' }, "club");
  for (const end of ["", ".", ").", "/", "%20", "%EC%97%90", "/screen"]) {
    const { status, text } = await http(server, `/c/${club}${end}`);
    assert.equal(status, 200, end);
    assert.match(text, /og:title" content="&lt;b&gt;&quot;Us&quot;/);
  }
  assert.equal((await http(server, `/c/${UNKNOWN}`)).status, 404);
});

test("whoever lacks the link learns nothing, and guessing is slowed", async (t) => {
  const server = await serve(t);
  const { club, members } = await gather(server, ["Ana"]);
  const [ana] = members;
  await ask(ana, { type: "event_start", club });
  const { event, club_id } = await follow(ana, club);

  await (await connect(server)).refused({ type: "club_join", club }, "not_a_player");
  const eve = await visitor(server, "Eve");
  await eve.refused({ type: "club_join", club: club_id }, "no_such_club");
  await eve.refused({ type: "club_chat", club, text: "Hi" }, "not_allowed");
  for (const path of [`/api/events/${event.id}`, `/api/events/${event.id}.csv`]) {
    await apiRefuses(server, path, 404, "not_found", { headers: eve.headers });
    await apiRefuses(server, path, 401, "not_a_player");
  }
  assert.deepEqual(await myClubs(server, eve), []);

  const guess = () => http(server, `/api/clubs/${UNKNOWN}`, { headers: eve.headers });
  let guesses = 0;
  while ((await guess()).status === 404) assert.ok(++guesses < 500);
  assert.equal((await guess()).status, 429);
  await follow(ana, club);
});

test("a line is said once, can be deleted, and needs chat to be on", async (t) => {
  const server = await serve(t);
  const { club, members } = await gather(server, ["Ana", "Ben"]);
  const [ana, ben] = members;
  const line = { type: "club_chat", club, text: "<i>Hello\u202e", key: "0123456789abcdef" };
  await ask(ben, line);
  await ask(ben, line);
  const heard = (await ana.drain()).filter(({ type }) => type === "club_chat");
  assert.deepEqual(
    heard.map(({ line, name, text }) => [line, name, text]),
    [[1, "Ben", "<i>Hello"]],
  );

  await manage(ana, club, "delete_line", { line: 1 });
  assert.deepEqual((await ben.next("club", ({ chat }) => chat)).chat, []);
  await manage(ana, club, "chat_off");
  assert.equal((await ben.refused(line, "not_allowed")).cause, "chat_off");
  await manage(ana, club, "chat_on");
  await ask(ben, { type: "club_chat", club, text: "Sorry" });
  await manage(ana, club, "rename_member", { player: ben.player, name: "Polite" });
  const { chat } = await follow(ana, club);
  assert.deepEqual([chat.length, chat[0].line, chat[0].name], [1, 2, "Polite"]);
});

test("an organiser removes a member, replaces the link, shares the role and deletes the club", async (t) => {
  const server = await serve(t);
  const { club, members } = await gather(server, ["Ana", "Ben", "Eve"]);
  const [ana, ben, eve] = members;
  const deletion = { type: "club_manage", club, action: "delete_club" };
  assert.equal((await ben.refused(deletion, "not_allowed")).cause, "not_organiser");

  await manage(ana, club, "remove_member", { player: eve.player });
  assert.equal((await eve.next("club_gone")).why, "removed");
  await manage(ana, club, "replace_link");
  const renewed = await ben.next("club", (message) => message.club !== club);
  assert.deepEqual(await eve.drain(), []);
  for (const code of [club, renewed.club])
    await eve.refused({ type: "club_join", club: code }, "not_allowed");
  await (await visitor(server, "Eve again")).refused({ type: "club_join", club }, "no_such_club");
  assert.equal((await http(server, `/c/${club}`)).status, 404);
  assert.equal((await follow(ben, club)).club, renewed.club);

  await manage(ana, club, "make_organiser", { player: ben.player });
  await ask(ana, { type: "club_leave", club });
  assert.deepEqual(await myClubs(server, ana), []);
  const { members: now } = await follow(ana, renewed.club);
  assert.deepEqual(
    now.map(({ organiser }) => organiser),
    [undefined, true],
  );

  await ask(ben, deletion);
  assert.equal((await ana.next("club_gone", ({ why }) => why !== "left")).why, "deleted");
  await ben.refused({ type: "club_join", club: renewed.club }, "no_such_club");
});

test("a challenge is for one member, and is then a board and a past game", async (t) => {
  const server = await serve(t);
  const { club, members } = await gather(server, ["Ana", "Ben", "Cy"]);
  const [black, white, cy] = members;
  const stranger = await visitor(server, "Eve");
  const challenge = { type: "create", name: "", club };
  await black.refused({ ...challenge, opponent: stranger.player }, "not_found");
  await black.refused({ ...challenge, opponent: black.player }, "not_allowed");
  await stranger.refused({ ...challenge, opponent: black.player }, "not_allowed");

  const { room } = await black.create({ club, opponent: white.player });
  assert.equal((await white.next("game_update")).game.challenge, true);
  assert.equal((await cy.join(room)).side, "spectator");
  await white.join(room);
  await black.until(({ status }) => status === "playing");
  const [first, ...rest] = BLOCKADE.split(" ");
  await play({ black, white }, first);
  const { boards } = await cy.next("club_boards", ({ boards }) => boards[0]?.last === first);
  assert.deepEqual([boards[0].room, boards[0].players.white.name], [room, "Ben"]);

  const { game, result } = await play({ black, white }, rest.join(" "));
  await cy.next("club_boards", ({ boards }) => boards.length === 0);
  const past = await api(server, `/api/clubs/${club}`, "ClubPast", { headers: cy.headers });
  assert.deepEqual([past.games[0].id, past.games[0].result, past.next], [game, result, null]);

  for (let waiting = 0; waiting < 5; waiting++) await black.create({ club, opponent: cy.player });
  await black.refused({ ...challenge, opponent: cy.player }, "not_allowed");
});

test("the last organiser's role goes to whoever joined first", async (t) => {
  const server = await serve(t);
  const { club, members } = await gather(server, ["Ana", "Ben", "Cy"]);
  await ask(members[0], { type: "club_leave", club });
  const { members: now } = await follow(members[2], club);
  assert.equal(names({ members: now.filter(({ organiser }) => organiser) }), "Ben");
});

test("whoever goes loses their challenges in that club, and their rematch is not the club's", async (t) => {
  const server = await serve(t);
  const { club, members } = await gather(server, ["Ana", "Ben", "Eve"]);
  const [ana, ben, eve] = members;
  const { club: other } = await ask(ben, { type: "club_create", name: "Other" }, "club");
  await follow(eve, other);
  const challenge = async (from, to, fields) =>
    (await from.create({ club, opponent: to.player, ...fields })).room;
  const lapsing = [await challenge(eve, ben), await challenge(ana, eve, { side: "white" })];
  const staying = [await challenge(eve, ben, { club: other }), await challenge(ana, ben)];
  const played = await challenge(eve, ana);
  await ana.join(played);
  await eve.until(({ status }) => status === "playing");

  await manage(ana, club, "remove_member", { player: eve.player });
  const statusOf = async (room) => (await api(server, `/api/rooms/${room}`, "RoomSummary")).status;
  assert.deepEqual(await Promise.all([...lapsing, ...staying, played].map(statusOf)), [
    "over",
    "over",
    "waiting",
    "waiting",
    "playing",
  ]);
  await eve.act("resign");
  await agree(eve, ana, "rematch");
  assert.equal((await myClubs(server, ana))[0].games, 0);
});

test("a club takes 100 members, and a player 32 clubs", async (t) => {
  const server = await serve(t, UNLIMITED);
  const { club, members } = await gather(server, ["Ana"]);
  for (let count = 1; count < 100; count++) {
    const member = await visitor(server, `Member ${count}`);
    await follow(member, club);
    await member.close();
  }
  await (await visitor(server, "Late")).refused({ type: "club_join", club }, "club_full");

  const another = { type: "club_create", name: "Another" };
  for (let count = 1; count < 32; count++) await ask(members[0], another, "club");
  assert.equal((await members[0].refused(another, "not_allowed")).cause, "many_clubs");
});

test("clubs count against an address's new rooms", async (t) => {
  const server = await serve(t, { args: ["--address-limit", "2"] });
  const ana = await visitor(server, "Ana");
  const request = { type: "club_create", name: "Ours" };
  await ask(ana, request, "club");
  await ask(ana, request, "club");
  await ana.refused(request, "rate_limited");
});

test("the example bot joins a club and accepts challenges, also one made while it was away", async (t) => {
  const server = await serve(t);
  const { club, link, members } = await gather(server, ["Ana"]);
  const [ana] = members;
  const earlier = await visitor(server, "Random");
  await follow(earlier, club);
  await earlier.close();

  const random = seededRandom(1);
  async function playThreeMoves() {
    await ana.until(({ status }) => status === "playing");
    for (let i = 0; i < 3; i++) {
      await ana.move(safeMove(ana.state, random));
      await ana.until(({ ply }) => ply % 2 === 0);
    }
    await ana.act("resign");
  }
  // Nobody can win a classic game this soon.
  const challenge = () => ana.create({ club, opponent: earlier.player, variant: "classic" });

  await challenge();
  // Debian's own Python, which sees Debian's packages.
  const example = join(ROOT, "docs/examples/club_bot.py");
  const bot = startProgram("/usr/bin/python3", [example, link, earlier.key]);
  t.after(() => bot.child.kill());
  await bot.printed(/In Fridays/, "stdout");
  await playThreeMoves();
  await challenge();
  await playThreeMoves();
  await bot.printed(/(white wins: resignation\n){2}/, "stdout");
  assert.equal(bot.stderr, "");
});
