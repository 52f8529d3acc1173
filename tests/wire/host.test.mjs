// What the host can see, change and delete.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { ask, beat, follow, gather, meet, visitor } from "../support/club.mjs";
import { device } from "../support/device.mjs";
import { agree, enter, play, resume, startGame } from "../support/game.mjs";
import { foundInFiles, hostOf, purge } from "../support/host.mjs";
import { api, apiRefuses } from "../support/http.mjs";
import { serve, temporaryFolder, UNLIMITED } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";

async function hosted(t) {
  const server = await serve(t, UNLIMITED);
  return { server, host: await hostOf(server) };
}

/** Every page of a list, as an array of pages. */
async function pagesOf(host, list, q = "") {
  const definition = { players: "HostPlayers", clubs: "HostClubs" }[list] ?? "HostGames";
  const pages = [];
  for (let before = ""; before !== null;) {
    const page = await host.ask(`${list}?${new URLSearchParams({ q, before })}`, definition);
    pages.push(page.items);
    before = page.next;
  }
  return pages;
}

const listed = async (...what) => (await pagesOf(...what)).flat();
const say = (client, text, key) => ask(client, { type: "chat", text, key });

async function seat(black, white) {
  const { room } = await black.create();
  await white.join(room);
  await black.until(({ status }) => status === "playing");
  return { room, black, white };
}

test("lists come in pages, and a search reads a bounded part for each", async (t) => {
  const { server, host } = await hosted(t);
  const client = await connect(server);
  const first = await client.create({ name: "Émile 100%" });
  const request = { type: "create", name: "Ana" };
  const others = await Promise.all(Array.from({ length: 1010 }, () => client.request(request)));

  const pages = await pagesOf(host, "rooms");
  assert.equal(pages[0].length, 50);
  const newestFirst = [first, ...others].map(({ room }) => room).reverse();
  assert.deepEqual(
    pages.flat().map(({ room }) => room),
    newestFirst,
  );
  for (const q of ["éMILE", "%", first.room.toLowerCase()]) {
    const found = await pagesOf(host, "games", q);
    assert.deepEqual(
      found.map((page) => page.map(({ room }) => room)),
      [[], [first.room]],
    );
  }
  await host.refused("GET", "rooms?before=x", 400, "bad_message");
});

test("closing a room tells everyone, and leaves nothing of it in the files", async (t) => {
  const { server, host } = await hosted(t);
  const kept = await startGame(server);
  await play(kept, "a1b2");
  const ana = await visitor(server, "Ana");
  const stranger = await connect(server);
  const { room } = await ana.create();
  await stranger.join(room, { name: "Unwelcome" });
  const elsewhere = await visitor(server, "Ana", ana.key);
  const spectator = await enter(server, room, { watch: true });
  await say(stranger, "something rude");
  const first = await stranger.act("resign");
  const second = await agree(ana, stranger, "rematch");
  await stranger.until(({ game }) => game === second.game);
  await play({ black: stranger, white: ana }, "e1d2 e5d4"); // These are only in the journal.
  const traces = [room, first.game, second.game, "Unwelcome", "something rude", "e1d2"];
  assert.deepEqual(foundInFiles(server, traces), traces);

  await host.send("DELETE", `rooms/${room}`);
  assert.deepEqual(foundInFiles(server, traces), []);
  for (const client of [ana, elsewhere, stranger, spectator]) {
    assert.equal((await client.next("room_closed")).room, room);
    assert.deepEqual(await client.drain(), []);
    await client.refused({ type: "chat", text: "hello?" }, "not_a_player");
  }
  await ana.refused({ type: "join", room }, "no_such_room");
  await apiRefuses(server, `/api/games/${first.game}`, 404, "no_such_game");
  const { scores } = await api(server, "/api/me/scores", "Scores", { headers: ana.headers });
  assert.deepEqual(scores, []);
  await host.refused("DELETE", `rooms/${room}`, 404, "no_such_room");
  await server.logged(new RegExp(`The host, at .* closed room ${room}`));

  const state = await play(kept, "a5b4");
  await server.kill();
  await server.restart();
  assert.deepEqual((await resume(server, kept)).white.state, state);
  assert.deepEqual(
    (await listed(host, "rooms")).map(({ room }) => room),
    [kept.room],
  );
  assert.doesNotMatch(server.log(), /error/);
});

test("a room that is closed while its bot thinks does not come back", async (t) => {
  const { server, host } = await hosted(t);
  const ana = await connect(server);
  const { room } = await ana.create({ bot: "hard", side: "white" });
  await host.send("DELETE", `rooms/${room}`);
  await ana.create({ bot: "hard", side: "white" });
  await ana.until(({ ply }) => ply === 1);
  await apiRefuses(server, `/api/rooms/${room}`, 404, "no_such_room");
});

test("a deleted line is gone, its number is not used again, and a repeat says nothing", async (t) => {
  const { server, host } = await hosted(t);
  const { room, black, white } = await startGame(server);
  const key = "a key of sixteen characters";
  await say(black, "hello");
  await say(white, "something rude", key);

  await host.send("DELETE", `rooms/${room}/chat?line=2`);
  assert.equal((await black.next("chat_deleted")).line, 2);
  await say(white, "something rude", key);
  await say(white, "sorry");
  const { lines } = await host.ask(`rooms/${room}/chat`, "HostChat");
  const { chat } = (await enter(server, room)).joined;
  for (const shown of [lines, chat]) {
    assert.deepEqual(
      shown.map(({ line, text }) => `${line} ${text}`),
      ["1 hello", "3 sorry"],
    );
  }
  assert.deepEqual(foundInFiles(server, ["hello", "something rude"]), ["hello"]);
  await host.refused("DELETE", `rooms/${room}/chat?line=2`, 404, "not_found");
  await host.refused("DELETE", `rooms/${room}/chat`, 400, "bad_message");
});

test("the host renames a player, and deletes them with their names and lines", async (t) => {
  const { server, host } = await hosted(t);
  const { club, members } = await gather(server, ["Ana", "Rudename"]);
  const [ana, other] = members;
  await ask(ana, { type: "event_start", club }, "ok");
  const game = await beat(club, ana, other);
  await say(other, "rude in a room");
  await ask(other, { type: "club_chat", club, text: "rude in a club" });

  const route = `players/${other.player}`;
  await host.refused("POST", `${route}/name`, 400, "bad_message", { name: " " });
  await host.send("POST", `${route}/name`, { name: "Secondname" });
  assert.equal((await other.next("me")).name, "Secondname");
  const [found] = await listed(host, "players", "second");
  assert.deepEqual([found.id, found.devices, found.online], [other.player, 1, true]);

  await host.send("DELETE", route);
  assert.deepEqual(foundInFiles(server, ["Rudename", "Secondname", "rude in a", "Ana"]), ["Ana"]);
  await ana.next("chat_deleted");
  assert.equal(await other.closed(), 1012);
  await (await connect(server)).refused({ type: "hello", key: other.key }, "signed_out");
  const { games } = await api(server, "/api/me/games", "GamePage", { headers: ana.headers });
  assert.deepEqual(
    [games[0].room, games[0].opponent],
    [game.room, { name: "Guest", player: null }],
  );
  await host.refused("DELETE", route, 404, "not_found");
  assert.doesNotMatch(server.log(), /Rudename|Secondname/);
});

test("the host's link gives a player their games back, however often they lose them", async (t) => {
  const { server, host } = await hosted(t);
  const ana = await visitor(server, "Ana");
  const { room } = await ana.create();
  let device;
  for (let evening = 0; evening < 33; evening++) {
    await device?.close();
    const { link } = await host.ask(`players/${ana.player}/link`, "HostLink", "POST");
    device = await visitor(server, "");
    await ask(device, { type: "link_open", code: link.split("#code=")[1] }, "link");
    await ask(device, { type: "link_answer", accept: true }, "link");
  }
  assert.equal((await device.join(room)).side, "black");
  await ana.drain(); // The oldest device was connected, and so was not the one to go.
});

test("the host makes an organiser, and deletes a club's line and the club", async (t) => {
  const { server, host } = await hosted(t);
  const { club, members } = await gather(server, ["Ana", "Ben"]);
  const [ana, ben] = members;
  const [{ id, code, organisers }] = await listed(host, "clubs", "friday");
  assert.deepEqual([code, organisers.map(({ name }) => name)], [club, ["Ana"]]);

  await host.send("POST", `clubs/${id}/organisers?player=${ben.player}`);
  const list = await host.ask(`clubs/${id}/members`, "HostMembers");
  assert.ok(list.members.every(({ organiser, online }) => organiser && online));
  await ask(ben, { type: "club_chat", club, text: "something rude" });
  const { lines } = await host.ask(`clubs/${id}/chat`, "HostChat");
  assert.deepEqual(lines, [{ line: 1, name: "Ben", text: "something rude" }]);
  await host.send("DELETE", `clubs/${id}/chat?line=1`);
  await ana.next("club", ({ chat }) => chat?.length === 0);
  assert.deepEqual(foundInFiles(server, ["something rude"]), []);

  await host.send("DELETE", `clubs/${id}`);
  assert.equal((await ben.next("club_gone")).why, "deleted");
  assert.deepEqual(foundInFiles(server, ["Fridays", club]), []);
  assert.ok(!server.log().includes(club));
});

test("a closed game of an event is played again if it was unfinished, and else keeps its result", async (t) => {
  const { server, host } = await hosted(t);
  const { club, members } = await gather(server, ["Ana", "Ben"]);
  await ask(members[0], { type: "event_start", club });
  await host.send("DELETE", `rooms/${(await meet(club, ...members)).room}`);
  const { room } = await beat(club, ...members);
  await host.send("DELETE", `rooms/${room}`);
  assert.deepEqual(foundInFiles(server, [room]), []);
  const { id } = (await follow(members[0], club)).event;
  const { event, meetings } = await api(server, `/api/events/${id}`, "CrossTable", {
    headers: members[0].headers,
  });
  assert.deepEqual([meetings.length, meetings[0].room], [1, null]);
  assert.deepEqual(
    event.standings.map(({ points }) => points),
    [1, 0],
  );
});

test("deleting all before a date spares later things, and games in play", async (t) => {
  const { server, host } = await hosted(t);
  const { club, members } = await gather(server, ["Ana", "Ben"]);
  const [ana, ben] = members;
  await ask(ana, { type: "event_start", club });
  await beat(club, ana, ben);
  await ask(ana, { type: "event_end", club });
  await ask(ben, { type: "club_chat", club, text: "old in a club" });
  const leaver = await visitor(server, "Leaver");
  for (let count = 0; count < 40; count++) await leaver.create();
  await leaver.close();
  const slow = await startGame(server);
  await say(slow.black, "old in a room");
  const series = await seat(ana, ben);
  const earlier = await ben.act("resign");

  const before = Math.ceil((Date.now() + 1) / 1000) * 1000;
  await poll(() => Date.now() > before, "the next second");
  await agree(ana, ben, "rematch");
  await say(slow.black, "new in a room");
  assert.equal(await purge(host, before), 42);
  assert.deepEqual(
    (await listed(host, "games")).map(({ room }) => room),
    [series.room, slow.room],
  );
  const texts = ["old in a", "new in a", "Leaver", earlier.game];
  assert.deepEqual(foundInFiles(server, texts), ["new in a"]);
  assert.equal((await follow(ana, club)).event, null);
  await play(slow, "a1b2");
  await host.refused("DELETE", "history", 400, "bad_message");
  await host.refused("DELETE", "history?before=0&from=x", 400, "bad_message");
});

test("deleting all before a date goes by the last activity, not by the start", async (t) => {
  const { server, host } = await hosted(t);
  const { club, members } = await gather(server, ["Ana", "Ben"]);
  const [ana, ben] = members;
  await ask(ana, { type: "event_start", club });
  await meet(club, ana, ben);
  await ask(ana, { type: "event_end", club });
  const [ended, talked, forgotten] = await Promise.all([1, 2, 3].map(() => startGame(server)));
  for (const game of [talked, forgotten]) await game.black.act("resign");
  const loner = await visitor(server, "Loner");
  await ask(loner, { type: "rename", name: "Loner" }, "me");
  await loner.close();

  const before = Date.now() + 2;
  await poll(() => Date.now() > before, "that time to pass");
  for (const client of [ben, ended.black]) await client.act("resign");
  await say(talked.white, "One more thing");
  await (await visitor(server, "", loner.key)).close();

  assert.equal(await purge(host, before), 1);
  assert.ok(!(await listed(host, "games")).some(({ room }) => room === forgotten.room));
  assert.equal((await follow(ana, club)).event.standings[0].points, 1);
  assert.equal((await listed(host, "players", "Loner")).length, 1);
});

test("a class goes with its games and those who have nothing else, and no other group does", async (t) => {
  const { server, host } = await hosted(t);
  const { club, members } = await gather(server, ["Teacher", "Pupil One", "Pupil Two"]);
  const [teacher, one, two] = members;
  await ask(teacher, { type: "event_start", club });
  await beat(club, one, two);
  await say(two, "Good game");
  await meet(club, teacher, one);
  const other = await seat(teacher, await visitor(server, "Friend"));
  const { club_id } = await follow(teacher, club);

  const went = await host.ask(`clubs/${club_id}?games=1`, "HostClubDeleted", "DELETE");
  assert.deepEqual(went, { games: 2, players: 2, players_kept: 1 });
  assert.deepEqual(foundInFiles(server, ["Pupil", "Good game", "Fridays", "Teacher"]), ["Teacher"]);
  await play(other, "a1b2");
});

test("a backup larger than a connection's queue downloads whole, without the key", async (t) => {
  const { server, host } = await hosted(t);
  const talker = await connect(server);
  for (let room = 0; room < 12; room++) {
    await talker.create();
    await Promise.all(Array.from({ length: 100 }, () => say(talker, "한".repeat(500))));
  }
  const game = await startGame(server);
  const saved = await play(game, "a1b2 a5b4");
  const files = readdirSync(server.dataDir);

  const { bytes } = await host.send("GET", "backup");
  assert.ok(bytes.length > 2 ** 21 && !bytes.includes(host.key));
  assert.deepEqual(readdirSync(server.dataDir), files);
  await play(game, "e1d2");
  const dataDir = temporaryFolder();
  writeFileSync(join(dataDir, "kono.db"), bytes);
  assert.deepEqual((await resume(await serve(t, { dataDir }), game)).white.state, saved);
});

test("deleting a player voids their game in an event", async (t) => {
  const { server, host } = await hosted(t);
  const [ana, ben] = [await device(server, "Ana"), await device(server, "Ben")];
  const { club } = await ana.request({ type: "club_create", name: "Fridays" });
  await ben.request({ type: "club_join", club });
  await ana.request({ type: "event_start", club });
  for (const member of [ana, ben]) await member.request({ type: "ready", club, ready: true });
  await ana.join((await ana.next("paired")).room);
  await host.send("DELETE", `players/${ben.me.player}`);
  assert.equal((await ana.until(({ result }) => result)).result.reason, "aborted");
});
