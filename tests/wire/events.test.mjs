// A club's round robin: pairing, results, rulings, crashes, and a member who comes back as a stranger.
import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, beat, follow, gather, meet, ready, visitor } from "../support/club.mjs";
import { agree } from "../support/game.mjs";
import { hostOf } from "../support/host.mjs";
import { api, http } from "../support/http.mjs";
import { serve, UNLIMITED } from "../support/server.mjs";

/** A club whose event has begun. */
async function evening(t, names, terms = {}) {
  const server = await serve(t, UNLIMITED);
  const { club, members } = await gather(server, names);
  await ask(members[0], { type: "event_start", club, ...terms });
  return { server, club, members };
}

const table = async (client, club) =>
  (await follow(client, club)).event.standings.map(
    ({ name, points, games }) => `${name} ${points}/${games}`,
  );
const pairings = async (client) => (await client.drain()).filter(({ type }) => type === "paired");

test("a round robin runs itself, through a crash, to a table and a winner", async (t) => {
  const { server, club, members } = await evening(t, ["Ana", "=1+1", "Cy"]);
  let [ana, ben, cy] = members;
  await beat(club, ana, ben);
  const { room } = await meet(club, ana, cy);
  await server.kill();
  await server.restart();

  [ana, ben, cy] = await Promise.all(members.map(({ key }) => visitor(server, "", key)));
  for (const client of [ana, cy]) {
    await follow(client, club);
    assert.equal((await client.next("paired")).room, room);
    await client.join(room);
  }
  await agree(ana, cy, "draw");
  await ready(ana, club);
  await beat(club, cy, ben);
  for (const client of [ben, cy]) await ready(client, club);
  assert.deepEqual(await pairings(ana), []);
  const { event } = await follow(ana, club);
  assert.deepEqual([event.status, event.all_met], ["running", true]);
  assert.deepEqual(await table(ana, club), ["Ana 1.5/2", "Cy 1.5/2", "=1+1 0/2"]);

  await ben.refused({ type: "event_end", club }, "not_allowed");
  await ask(ana, { type: "event_end", club });
  const { headers } = ben;
  const cross = await api(server, `/api/events/${event.id}`, "CrossTable", { headers });
  assert.equal(cross.event.status, "over");
  assert.equal(new Set(cross.meetings.map(({ players }) => players.black)).size, 3);
  const past = await api(server, `/api/clubs/${club}`, "ClubPast", { headers });
  assert.deepEqual([past.events[0].winners, past.games.length], [["Ana", "Cy"], 3]);
  const csv = await http(server, `/api/events/${event.id}.csv`, { headers });
  assert.match(csv.headers["content-type"], /^text\/csv/);
  assert.match(csv.text, /^"'=1\+1",3,0,2,/m);
});

test("an event's game has its terms, its two players, and no second chances", async (t) => {
  const clock = { initial_ms: 180_000, increment_ms: 2000 };
  const { club, members } = await evening(t, ["Ana", "Ben", "Cy"], { clock, sharp: true });
  const [ana, ben, cy] = members;
  await ana.refused({ type: "event_start", club }, "not_allowed");
  await ready(ana, club);
  await ready(ben, club);
  const { room } = await ben.next("paired");
  assert.equal((await cy.join(room)).side, "spectator");

  const { side, time_control, sharp, in_event } = await ana.join(room);
  assert.deepEqual([side, time_control, sharp, in_event], ["black", clock, true, true]);
  await ana.move(ana.state.legal[0]);
  for (const type of ["takeback", "reseat"]) await ana.refused({ type }, "not_allowed");
  await ana.act("resign");
  await ana.refused({ type: "rematch" }, "not_allowed");
});

test("being ready lapses on going offline, and during a game waits for its end", async (t) => {
  const { server, club, members } = await evening(t, ["Ana", "Ben", "Cy", "Dee"]);
  const [ana, ben, cy, dee] = members;
  await ready(dee, club);
  await ana.next("club", ({ members }) => members[3].ready);
  await dee.close();
  await ana.next("club", ({ members }) => !members[3].online);
  await follow(await visitor(server, "", dee.key), club);

  const { room } = await meet(club, ana, ben);
  await ready(ana, club);
  await ready(cy, club);
  assert.deepEqual(await pairings(cy), []);
  await ben.act("resign");
  await ana.next("state", ({ status }) => status === "over");
  assert.notEqual((await ana.next("paired")).room, room);
});

test("an organiser voids or decides a game, and no room but the event's", async (t) => {
  const { club, members } = await evening(t, ["Ana", "Ben", "Cy"]);
  const [ana, ben, cy] = members;
  const decide = (room, result) => ({ type: "event_decide", club, room, result });
  const voided = await meet(club, ben, cy);
  await ben.refused(decide(voided.room, "black"), "not_allowed");
  await ask(ana, decide(voided.room, "abort"));
  await ben.until(({ result }) => result?.reason === "aborted");
  assert.deepEqual(await table(ana, club), ["Ben 0/0", "Cy 0/0"]);

  const { room, white } = await meet(club, ben, cy);
  await ask(ana, decide(room, "white"));
  assert.deepEqual((await cy.until(({ result }) => result)).result, {
    winner: "white",
    reason: "ruling",
  });
  assert.equal((await table(ana, club))[0], `${white.name} 1/1`);

  const challenge = await ben.create({ club, opponent: cy.player });
  await cy.join(challenge.room);
  for (const other of [voided.room, challenge.room, "ZZZZZZ"])
    await ana.refused(decide(other, "black"), "no_such_game");
});

test("a game counts after its player has left, its event has ended and the next has begun", async (t) => {
  const { server, club, members } = await evening(t, ["Ana", "Ben"]);
  const [ana, ben] = members;
  await meet(club, ana, ben);
  const { event } = await follow(ana, club);
  await ask(ben, { type: "club_leave", club });
  await ask(ana, { type: "event_end", club });
  await ana.refused({ type: "ready", club, ready: true }, "not_allowed");
  await ask(ana, { type: "event_start", club });
  await ana.act("resign");

  const { headers } = ana;
  const cross = await api(server, `/api/events/${event.id}`, "CrossTable", { headers });
  assert.deepEqual([cross.event.standings[0].name, cross.event.standings[0].points], ["Ben", 1]);
  const past = await api(server, `/api/clubs/${club}`, "ClubPast", { headers });
  assert.deepEqual(past.events[0].winners, ["Ben"]);
  assert.deepEqual(await table(ana, club), []);
});

test("a stranger gets a member's results and seat, but not their role or other games", async (t) => {
  const { server, club, members } = await evening(t, ["Ana", "Ben", "Cy"]);
  const [ana, ben, cy] = members;
  const manage = (action, { player }) => ({ type: "club_manage", club, action, player });
  await ask(ana, manage("make_organiser", ben));
  await beat(club, ben, ana);
  const { room } = await meet(club, ben, cy);
  const { side, token } = ben.joined;

  const phone = await visitor(server, "");
  await follow(phone, club);
  const claim = { type: "club_claim", club, player: ben.player };
  assert.equal((await phone.refused(claim, "not_allowed")).cause, "member_online");
  await ben.close();
  await ana.next("club", ({ members }) => !members[1].online);
  await ask(phone, claim);
  await ana.next("club", ({ members }) => members[3].claims === ben.player);
  await phone.refused(manage("confirm_claim", phone), "not_allowed");

  const laptop = await visitor(server, "", ben.key);
  const refusal = await ana.refused(manage("confirm_claim", phone), "not_allowed");
  assert.equal(refusal.cause, "member_online");
  await ana.next("club", ({ members }) => members[1].online);
  await laptop.close();
  await ana.next("club", ({ members }) => !members[1].online);
  await ask(ana, manage("confirm_claim", phone));

  const { news, name, text } = await cy.next("club_chat");
  assert.deepEqual([news, name, text], ["place_moved", "Ben", "Ana"]);
  const host = await hostOf(server);
  const [{ id }] = (await host.ask("clubs", "HostClubs")).items;
  assert.deepEqual((await host.ask(`clubs/${id}/chat`, "HostChat")).lines, []);
  assert.equal((await phone.next("paired")).room, room);
  assert.equal((await phone.join(room)).side, side);
  await (await visitor(server, "Thief")).refused({ type: "join", room, token }, "bad_token");
  await cy.act("resign");
  const { members: now, event } = await follow(phone, club);
  assert.deepEqual(now.at(-1), { player: phone.player, name: "Ben", online: true });
  assert.deepEqual([now.length, event.standings[0].player], [3, phone.player]);
  assert.equal(event.standings[0].points, 2);
  const { games } = await api(server, "/api/me/games", "GamePage", { headers: phone.headers });
  assert.equal(games.length, 1);
});
