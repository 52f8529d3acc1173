// Players: their keys, seats, names and devices, and the links between those.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { again, asPlayer, device, gamesOf, link, newKey, seat } from "../support/device.mjs";
import { agree, BLOCKADE, enter, play, startGame } from "../support/game.mjs";
import { api, apiRefuses, http } from "../support/http.mjs";
import { serve } from "../support/server.mjs";

const devicesOf = async (server, who) =>
  (await api(server, "/api/me/devices", "Devices", asPlayer(who))).devices;

test("a key is one player, across connections and restarts, and is named once", async (t) => {
  const server = await serve(t);
  const ana = await device(server, "Ana");
  await ana.refused({ type: "hello", key: ana.key }, "not_allowed");
  await ana.create({ name: "Other" });
  assert.equal(ana.state.players.black.name, "Ana");
  await server.kill();
  await server.restart();

  const { player, name } = (await device(server, "Eve", ana.key)).me;
  assert.deepEqual([player, name], [ana.me.player, "Ana"]);
  assert.notEqual((await device(server, "Ana")).me.player, player);
  assert.notEqual((await device(await serve(t), "Ana", ana.key)).me.player, player);
  await (await connect(server)).refused({ type: "hello", key: "short" }, "bad_message");
  await (await connect(server)).refused({ type: "rename", name: "Eve" }, "not_a_player");
});

test("a name given on a second connection names a player who has none", async (t) => {
  const server = await serve(t);
  const nameless = await device(server);
  assert.equal((await device(server, "Bea", nameless.key)).me.name, "Bea");
  await nameless.create({ name: "" });
  assert.equal(nameless.state.players.black.name, "Bea");
});

test("a player has 32 connections at most", async (t) => {
  const server = await serve(t);
  const key = newKey();
  const tabs = await Promise.all(Array.from({ length: 32 }, () => device(server, "Ana", key)));
  const late = await connect(server);
  await late.refused({ type: "hello", key }, "rate_limited");
  await tabs[0].request({ type: "sign_out", device: tabs[0].me.device });
  await late.refused({ type: "hello", key }, "signed_out");
});

test("a key is in no file, log or message to another", async (t) => {
  const server = await serve(t, { args: ["--log-level", "debug"] });
  const game = await seat(await device(server, "Ana"), await device(server, "Ben"));
  await play(game, BLOCKADE);
  await gamesOf(server, game.black);
  const files = readdirSync(server.dataDir).map((name) =>
    readFileSync(join(server.dataDir, name), "latin1"),
  );
  const everything = [...files, server.log(), ...game.white.transcript].join();
  assert.ok(!everything.includes(game.black.key) && !everything.includes(game.black.joined.token));
  assert.deepEqual(await gamesOf(server, { key: newKey() }), []);
  await apiRefuses(server, "/api/me/games", 401, "not_a_player");
});

test("a player returns to their own seat, and never takes the other", async (t) => {
  const server = await serve(t);
  const ana = await device(server, "Ana");
  const { room, token } = await ana.create();
  const tab = await again(server, ana);
  const joined = await tab.join(room);
  assert.deepEqual([joined.side, joined.token, tab.state.status], ["black", token, "waiting"]);
  assert.equal((await tab.join(room, { watch: true })).side, "spectator");
  assert.equal((await enter(server, room)).joined.side, "white");
});

test("a create that is repeated with its key gives the same seat, with or without hello", async (t) => {
  const server = await serve(t);
  const ana = await device(server, "Ana");
  const key = newKey();
  const { room, token } = await ana.create({ key });
  for (const client of [await again(server, ana), await connect(server)]) {
    const joined = await client.create({ key });
    assert.deepEqual([joined.room, joined.side, joined.token], [room, "black", token]);
  }
});

test("a seat's token opens the seat and gives nothing of its player", async (t) => {
  const server = await serve(t);
  const { room, black: ana } = await seat(await device(server, "Ana"), await device(server, "Ben"));
  const eve = await device(server, "Eve");
  const { token } = ana.joined;
  assert.equal((await eve.join(room, { token })).side, "black");
  await eve.refused({ type: "adopt", room, token }, "not_allowed");
  assert.deepEqual(await gamesOf(server, eve), []);
  assert.equal((await gamesOf(server, ana)).length, 1);
});

test("an adopted seat brings the earlier games of its room", async (t) => {
  const server = await serve(t);
  const game = await startGame(server);
  const { room, black: ana, white: ben } = game;
  for (let round = 0; round < 2; round++) {
    await play(game, BLOCKADE);
    await agree(ana, ben, "rematch");
  }
  await ben.close();
  await ana.until(({ players }) => !players.white.online);
  const spare = (await ana.request({ type: "reseat" })).link.split("=")[1];

  const player = await device(server);
  const adopt = (token) => ({ type: "adopt", room, token });
  await player.refused(adopt(spare), "not_allowed");
  await player.refused(adopt("wrong"), "bad_token");
  assert.equal((await player.request(adopt(ana.joined.token))).type, "ok");
  assert.equal(player.joined, null);
  await player.refused(adopt(ana.joined.token), "not_allowed");
  await player.refused(adopt(ben.joined.token), "not_allowed");

  const games = await gamesOf(server, player);
  assert.deepEqual(
    games.map(({ side }) => side),
    ["black", "white", "black"],
  );
  assert.deepEqual(games[2].opponent, { name: "Ben", player: null });
  const { scores } = await api(server, "/api/me/scores", "Scores", asPlayer(player));
  assert.deepEqual(scores, [{ opponent: games[2].opponent, wins: 1, draws: 0, losses: 1 }]);
  assert.equal((await again(server, player)).me.name, "Ana");
  assert.equal((await enter(server, room, { token: ana.joined.token })).joined.side, "black");
});

test("a new name reaches the player's devices, their rooms and their past games", async (t) => {
  const server = await serve(t);
  const [ana, ben] = [await device(server, "Ana"), await device(server, "Ben")];
  const past = await play(await seat(ana, ben), BLOCKADE);
  await seat(ana, ben);
  const tab = await again(server, ana);
  await ana.refused({ type: "rename", name: " " }, "bad_message");
  assert.equal((await ana.request({ type: "rename", name: "안나" })).name, "안나");
  assert.equal((await tab.next("me")).name, "안나");
  await ben.until(({ players }) => players.black.name === "안나");
  assert.equal(
    (await api(server, `/api/games/${past.game}`, "GameRecord")).players.black.name,
    "안나",
  );
  assert.deepEqual(
    (await gamesOf(server, ben)).map(({ opponent }) => opponent.name),
    ["안나", "안나"],
  );
});

test("a link works once, when both devices have confirmed the other's name", async (t) => {
  const server = await serve(t);
  const laptop = await device(server, "Ana", newKey(), { device: "Laptop" });
  const phone = await device(server, "Guest 7", newKey(), { device: "Phone" });
  const ben = await device(server, "Ben");
  await play(await seat(phone, laptop), BLOCKADE);
  await play(await seat(laptop, ben), BLOCKADE);
  const { room } = await seat(phone, ben);

  const { code, link: url } = await laptop.request({ type: "link_start" });
  assert.ok(url.endsWith(`/link#code=${code}`));
  await laptop.refused({ type: "link_answer", accept: true }, "not_allowed");
  await laptop.close();
  const typed = `${code.slice(0, 4)}-${code.slice(4)}`.toLowerCase();
  assert.equal((await phone.request({ type: "link_open", code: typed })).other_name, "Ana");
  await ben.refused({ type: "link_open", code }, "no_such_link");
  assert.equal((await phone.request({ type: "link_answer", accept: true })).stage, "confirmed");
  assert.equal((await gamesOf(server, laptop)).length, 2);

  const back = await again(server, laptop);
  const question = await back.next("link");
  assert.deepEqual(
    [question.stage, question.other_name, question.other_device],
    ["asking", "Guest 7", "Phone"],
  );
  assert.equal((await back.request({ type: "link_answer", accept: true })).stage, "done");
  assert.equal((await phone.next("me")).player, laptop.me.player);
  await ben.until(({ players }) => players.black.name === "Ana");
  await ben.refused({ type: "link_open", code }, "no_such_link");

  await server.kill();
  await server.restart();
  assert.equal((await gamesOf(server, laptop)).length, 3, "The game between the two counts once");
  assert.deepEqual(await gamesOf(server, phone), await gamesOf(server, laptop));
  assert.deepEqual((await devicesOf(server, phone)).map(({ label }) => label).sort(), [
    "Laptop",
    "Phone",
  ]);
  assert.equal((await (await again(server, laptop)).join(room)).side, "black");
  const { scores } = await api(server, "/api/me/scores", "Scores", asPlayer(ben));
  assert.deepEqual(scores, [
    { opponent: { name: "Ana", player: laptop.me.player }, wins: 1, draws: 0, losses: 0 },
  ]);
});

test("a link is refused between opponents, ends when either says no, and is slow to guess", async (t) => {
  const server = await serve(t);
  const [ana, ben] = [await device(server, "Ana"), await device(server, "Ben")];
  const game = await seat(ana, ben);
  const { code } = await ana.request({ type: "link_start" });
  assert.equal(
    (await ana.refused({ type: "link_open", code }, "not_allowed")).cause,
    "same_player",
  );
  assert.equal(
    (await ben.refused({ type: "link_open", code }, "not_allowed")).cause,
    "shared_game",
  );
  await play(game, BLOCKADE);
  await ben.request({ type: "link_open", code });
  await ben.request({ type: "link_answer", accept: true });
  assert.equal((await ana.request({ type: "link_answer", accept: false })).stage, "ended");
  await ben.refused({ type: "link_open", code }, "no_such_link");
  assert.equal((await again(server, ben)).me.player, ben.me.player);

  const guess = async () => (await device(server)).request({ type: "link_open", code: "22222222" });
  const answers = await Promise.all(Array.from({ length: 120 }, guess));
  assert.deepEqual(
    new Set(answers.map((answer) => answer.code)),
    new Set(["no_such_link", "rate_limited"]),
  );
});

test("signing a device out ends its key, its connections and its seat tokens, for good", async (t) => {
  const server = await serve(t);
  const [laptop, phone] = [await device(server, "Ana"), await device(server)];
  const old = await startGame(server);
  await phone.request({ type: "adopt", room: old.room, token: old.black.joined.token });
  await link(laptop, phone);
  const { room } = await seat(phone, await device(server, "Ben"));
  const bySeatLink = await enter(server, room, { token: phone.joined.token });
  await laptop.join(room);

  const signOut = { type: "sign_out", device: phone.me.device };
  await (await device(server, "Eve")).refused(signOut, "not_found");
  assert.equal((await laptop.request(signOut)).type, "ok");
  for (const client of [phone, bySeatLink, old.black]) assert.equal(await client.closed(), 1012);
  await laptop.move("a1b2");

  await server.restart();
  const client = await connect(server);
  await client.refused({ type: "hello", key: phone.key }, "signed_out");
  await client.refused({ type: "join", room, token: phone.joined.token }, "bad_token");
  await client.refused(
    { type: "join", room: old.room, token: old.black.joined.token },
    "bad_token",
  );
  await apiRefuses(server, "/api/me/games", 401, "signed_out", asPlayer(phone));
  assert.deepEqual(
    (await devicesOf(server, laptop)).map(({ id }) => id),
    [laptop.me.device],
  );
  assert.equal((await (await again(server, laptop)).join(old.room)).side, "black");
});

test("the cookie gives the key back, and authorises nothing", async (t) => {
  const server = await serve(t);
  const ana = await device(server, "Ana");
  const set = await http(server, "/api/me/cookie", { method: "POST", ...asPlayer(ana) });
  const [line] = set.headers["set-cookie"];
  assert.match(line, /; HttpOnly; SameSite=Strict/);
  const withCookie = { headers: { Cookie: line.split(";")[0] } };
  assert.deepEqual(await api(server, "/api/me/cookie", "SavedKey", withCookie), { key: ana.key });
  assert.deepEqual(await api(await serve(t), "/api/me/cookie", "SavedKey", withCookie), {
    key: null,
  });
  await apiRefuses(server, "/api/me/games", 401, "not_a_player", withCookie);

  const odd = { method: "POST", ...asPlayer({ key: `${ana.key}; Path=/` }) };
  await apiRefuses(server, "/api/me/cookie", 400, "bad_message", odd);
  assert.match(
    (await http(server, "/api/me/cookie", { method: "DELETE" })).headers["set-cookie"][0],
    /=; Max-Age=0/,
  );
  assert.equal(
    (await http(server, "/api/me/cookie", { method: "PUT" })).headers.allow,
    "GET, HEAD, POST, DELETE",
  );
});
