// Leagues, events with an end, rulings that change, and those who only watch a club.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { ask, beat, follow, gather, ready, visitor } from "../support/club.mjs";
import { gamesOf } from "../support/device.mjs";
import { api, apiRefuses, http } from "../support/http.mjs";
import { serve, UNLIMITED } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";

const DAY = 86_400_000;

async function withEvent(t, names, fields = {}) {
  const server = await serve(t, UNLIMITED);
  const { club, members } = await gather(server, names);
  await ask(members[0], { type: "event_start", club, ...fields });
  return { server, club, members };
}

const points = async (client, club) => (await follow(client, club)).event.standings.map((row) => `${row.name} ${row.points}`);
const news = (client, kind) => client.next("club_chat", (line) => line.news === kind);

test("a league of people who are never online together runs through a crash to a winner", async (t) => {
  const { server, club, members } = await withEvent(t, ["Ana", "Ben", "Cy"], { name: "Winter", per_move_ms: DAY });
  const visit = async ({ key }, act) => {
    const client = await visitor(server, "", key);
    await act(client);
    assert.ok(!client.transcript.some((text) => text.includes('"paired"')));
    await client.close();
  };
  for (const member of members) await member.close();
  for (const member of members) await visit(member, (client) => ready(client, club));
  await server.kill();
  await server.restart();

  const ana = await visitor(server, "", members[0].key);
  const { event } = await follow(ana, club);
  assert.deepEqual([event.name, event.per_move_ms], ["Winter", DAY]);
  const { meetings } = await api(server, `/api/events/${event.id}`, "CrossTable", { headers: ana.headers });
  assert.deepEqual(meetings.map(({ turn, move_left_ms }) => [turn, move_left_ms > 0]), Array(3).fill(["black", true]));

  for (const loser of [members[2], members[1]]) {
    await visit(loser, async (client) => {
      for (const { room } of await gamesOf(server, client, "open=1")) {
        await client.join(room);
        await client.act("resign");
      }
    });
  }
  assert.equal((await news(ana, "all_met")).name, "Ana");
  assert.deepEqual(await points(ana, club), ["Ana 2", "Ben 1", "Cy 0"]);
  assert.match((await http(server, "/api/me/games.kono", { headers: ana.headers })).text, /\[Event "Fridays: Winter"\]/);
});

test("nobody in a league has over five games, and the sixth comes when one ends", async (t) => {
  const { server, club, members } = await withEvent(t, [..."ABCDEFG"], { per_move_ms: DAY });
  for (const member of members) await ready(member, club);
  const [first] = members;
  const games = await poll(async () => {
    const open = await gamesOf(server, first, "open=1");
    return open.length >= 5 && open;
  }, "five games");
  assert.equal(games.length, 5);
  await first.join(games[0].room);
  await first.act("resign");
  await first.next("game_update", ({ game }) => game.opponent.name === "G");
});

test("someone who misses a first move is paused, and comes back by getting ready", async (t) => {
  const { club, members } = await withEvent(t, ["Ana", "Ben"], { per_move_ms: 1000 });
  const [ana, ben] = members;
  for (const member of members) await ready(member, club);
  assert.equal((await news(ben, "paused")).name, "Ana");
  const standing = async () => (await follow(ben, club)).members.map(({ ready, paused }) => [!!ready, !!paused]);
  assert.deepEqual(await standing(), [[false, true], [true, false]]);
  await ready(ana, club);
  await ben.next("game_update", ({ game }) => game.status === "playing");
});

test("an event with a length ends by itself", async (t) => {
  const { members } = await withEvent(t, ["Ana"], { duration_ms: 1000 });
  await members[0].next("club", ({ event }) => event?.status === "over");
});

test("terms that cannot go together, and a field that is not known, start no event", async (t) => {
  const server = await serve(t);
  const { club, members } = await gather(server, ["Ana"]);
  for (const fields of [
    { per_move_ms: DAY, duration_ms: 60_000 },
    { per_move_ms: DAY, clock: { initial_ms: 60_000, increment_ms: 0 } },
    { sharp: true, variant: "classic" },
    { duration_ms: 999 },
    { duration_ms: DAY + 1 },
    { rounds: 3 },
  ]) {
    await members[0].refused({ type: "event_start", club, ...fields }, "bad_message");
  }
  await ask(members[0], { type: "event_start", club, duration_ms: DAY });
});

test("a finished game's line can be changed and voided, and all are told", async (t) => {
  const { club, members } = await withEvent(t, ["Ana", "Ben"]);
  const [ana, ben] = members;
  const { room } = await beat(club, ana, ben);
  await ask(ana, { type: "event_decide", club, room, result: "white" });
  await news(ben, "ruled_white");
  assert.deepEqual(await points(ben, club), ["Ben 1", "Ana 0"]);
  await ask(ana, { type: "event_decide", club, room, result: "abort" });
  await news(ben, "voided");
  await beat(club, ana, ben);
  assert.deepEqual(await points(ben, club), ["Ana 1", "Ben 0"]);
});

test("a projector sees the table, is no member, and is not given a new link", async (t) => {
  const { server, club, members } = await withEvent(t, ["Ana"]);
  const projector = await connect(server);
  const { event, members: shown } = await ask(projector, { type: "club_join", club, watch: true }, "club");
  assert.equal(shown.length, 1);
  await api(server, `/api/events/${event.id}?club=${club}`, "CrossTable");

  await ask(members[0], { type: "club_manage", club, action: "replace_link" });
  assert.equal((await projector.next("club_gone")).club, club);
  await apiRefuses(server, `/api/events/${event.id}?club=${club}`, 404, "not_found");
});

test("a claim reaches an organiser anywhere, holds back Ready, and keeps the old phone out", async (t) => {
  const { server, club, members } = await withEvent(t, ["Ana", "Ben"]);
  const [ana, ben] = members;
  await ben.close();
  await ana.next("club", (told) => told.members[1]?.online === false);
  await ask(ana, { type: "club_unfollow" });
  const newPhone = await visitor(server, "Ben");
  await follow(newPhone, club);
  await ask(newPhone, { type: "club_claim", club, player: ben.player });
  assert.equal((await ana.next("place_claimed")).player, newPhone.player);
  assert.equal((await newPhone.refused({ type: "ready", club, ready: true }, "not_allowed")).cause, "claim_waiting");

  await ask(ana, { type: "club_manage", club, action: "confirm_claim", player: newPhone.player });
  const oldPhone = await visitor(server, "", ben.key);
  assert.equal((await oldPhone.refused({ type: "club_join", club }, "not_allowed")).cause, "place_moved");
  await ask(oldPhone, { type: "club_join", club, anew: true }, "club");
});

test("a repeated club_create makes one club, and a challenger hears that they were declined", async (t) => {
  const server = await serve(t);
  const [ana, ben] = [await visitor(server, "Ana"), await visitor(server, "Ben")];
  const create = () => ask(ana, { type: "club_create", name: "Fridays", key: "k".repeat(16) }, "club");
  const { club } = await create();
  assert.equal((await create()).club, club);

  await follow(ben, club);
  const { room } = await ana.create({ club, opponent: ben.player });
  await ask(ana, { type: "leave" }, "left");
  await ask(ben, { type: "decline_challenge", room });
  const { game } = await ana.next("game_update", (update) => update.game.result);
  assert.deepEqual([game.abort, game.invited.name], [{ by: "white" }, "Ben"]);
});
