// Who holds a seat: tokens, keys, several tabs, and links to a seat.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { ask } from "../support/club.mjs";
import { again, asPlayer, device, gamesOf, newKey, seat } from "../support/device.mjs";
import { agree, enter, play, startGame } from "../support/game.mjs";
import { hostOf } from "../support/host.mjs";
import { api } from "../support/http.mjs";
import { serve, UNLIMITED } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";

test("a token takes the seat back, with the game so far", async (t) => {
  const server = await serve(t);
  const game = await startGame(server);
  await play(game, "a1b2 a5b4");
  await game.black.drop();
  await game.white.until(({ players }) => !players.black.online);

  const { token } = game.black.joined;
  const { joined } = await enter(server, game.room, { token });
  assert.deepEqual([joined.side, joined.token, joined.moves], ["black", token, ["a1b2", "a5b4"]]);
  const state = await game.white.until(({ players }) => players.black.online);
  assert.deepEqual([state.rev, state.players.black.name], [3, "Ana"]);
});

test("a wrong token is refused and disturbs nobody", async (t) => {
  const server = await serve(t);
  const ana = await connect(server);
  const { room, token } = await ana.create();
  const stranger = await connect(server);
  const elsewhere = await stranger.create();
  for (const wrong of ["nonsense", "", token.slice(0, -1), `${token}0`, elsewhere.token]) {
    await stranger.refused({ type: "join", room, token: wrong }, "bad_token");
  }
  assert.deepEqual(await ana.drain(), []);
});

test("one seat works in two tabs, and is online until the last one closes", async (t) => {
  const server = await serve(t);
  const { room, black: first, white } = await startGame(server);
  const second = await enter(server, room, { token: first.joined.token });
  await second.move("a1b2");
  await first.until(({ last }) => last === "a1b2");
  await first.refused({ type: "move", move: "e1d2", rev: 1 }, "stale");

  await first.close();
  await white.drain();
  await white.move("a5b4");
  assert.deepEqual([white.state.players.black.online, white.state.spectators], [true, 0]);
  await second.close();
  await white.until(({ players }) => !players.black.online);
});

test("of ten people who join at once, exactly one gets the seat", async (t) => {
  const server = await serve(t);
  const ana = await connect(server);
  const { room } = await ana.create();
  const crowd = await Promise.all(Array.from({ length: 10 }, () => connect(server)));
  const answers = await Promise.all(
    crowd.map((client, i) => client.join(room, { name: `Guest ${i}` })),
  );
  const seated = answers.filter(({ token }) => token);
  assert.deepEqual(
    seated.map(({ side }) => side),
    ["white"],
  );
  const state = await ana.until(({ spectators }) => spectators === 9);
  assert.equal(state.players.white.name, `Guest ${answers.indexOf(seated[0])}`);
});

test("a repeated key gives the same seat, even after a crash", async (t) => {
  const server = await serve(t);
  const [anaKey, benKey] = [newKey(), newKey()];
  const created = await (await connect(server)).create({ key: anaKey, side: "random" });
  const { joined } = await enter(server, created.room, { key: benKey });
  await server.kill();
  await server.restart();

  const ana = await (await connect(server)).create({ key: anaKey, side: "random" });
  assert.deepEqual([ana.room, ana.side], [created.room, created.side]);
  const ben = (await enter(server, created.room, { key: benKey })).joined;
  assert.equal(ben.side, joined.side);
  for (const { token, side } of [created, joined, ana, ben]) {
    assert.equal((await enter(server, created.room, { token })).joined.side, side);
  }
  assert.equal((await enter(server, created.room, { key: newKey() })).joined.side, "spectator");
});

test("a player can give an absent opponent a new link to their seat", async (t) => {
  const server = await serve(t);
  const { room, black, white } = await startGame(server);
  await black.refused({ type: "reseat" }, "not_allowed");
  await white.close();
  await black.until(({ players }) => !players.white.online);

  const { side, link } = await black.request({ type: "reseat" });
  const [invite, token] = link.split("#token=");
  assert.deepEqual([side, invite], ["white", black.joined.invite]);
  await server.kill();
  await server.restart();
  assert.equal((await enter(server, room, { token })).joined.side, "white");
  assert.equal((await enter(server, room, { token: white.joined.token })).joined.side, "white");
});

test("asking for a link again shuts out nobody who has an earlier one", async (t) => {
  const server = await serve(t);
  const { room, black, white } = await startGame(server);
  /** The opponent goes, and `asker` gets a token for their seat. */
  async function reseat(asker, opponent) {
    await opponent.close();
    await asker.until(({ players }) => !players[opponent.joined.side].online);
    return (await asker.request({ type: "reseat" })).link.split("#token=")[1];
  }
  const first = await reseat(black, white);
  const ben = await enter(server, room, { token: first });
  const ana = await enter(server, room, { token: await reseat(ben, black) });
  const second = await reseat(ana, ben);
  assert.notEqual(second, first);
  for (let i = 0; i < 20; i++)
    assert.ok((await ana.request({ type: "reseat" })).link.endsWith(second));

  await server.restart();
  for (const token of [white.joined.token, first, second])
    assert.equal((await enter(server, room, { token })).joined.side, "white");
});

test("there is no link to a stranger's seat, a bot's or an empty one", async (t) => {
  const server = await serve(t);
  const { black, white } = await startGame(server, { public: true });
  await white.close();
  await black.until(({ players }) => !players.white.online);
  await black.refused({ type: "reseat" }, "not_allowed");
  for (const fields of [{ bot: "easy" }, {}]) {
    await black.create(fields);
    await black.refused({ type: "reseat" }, "not_allowed");
  }
});

async function playersInGame(t) {
  const server = await serve(t, UNLIMITED);
  const [ana, ben] = [await device(server, "Ana"), await device(server, "Ben")];
  return { server, ana, ben, ...(await seat(ana, ben)) };
}

async function linkToSeatOf(absent, asker) {
  await absent.close();
  await asker.until(({ players }) => !players[absent.joined.side].online);
  return (await ask(asker, { type: "reseat" }, "seat_link")).link.split("#token=")[1];
}

test("a player's seat is given out only in an unfinished game, while they are offline everywhere", async (t) => {
  const { server, ana, ben } = await playersInGame(t);
  const phone = await again(server, ben);
  await ben.close();
  await ana.until(({ players }) => !players.white.online);
  assert.equal((await ana.refused({ type: "reseat" }, "not_allowed")).cause, "opponent_online");
  await ana.act("resign");
  await phone.close();
  await poll(async () => (await ana.request({ type: "reseat" })).cause === "game_over", "Ben to go");
});

test("whoever opens a link to a player's seat plays and speaks as themselves", async (t) => {
  const { server, ana, ben, room } = await playersInGame(t);
  await play({ black: ana, white: ben }, "a1b2 a5b4");
  const token = await linkToSeatOf(ben, ana);
  await ana.refused({ type: "join", room, token }, "not_allowed");

  const stranger = await enter(server, room, { token, name: "Eve" });
  assert.deepEqual([stranger.joined.side, stranger.state.players.white.name], ["white", "Eve"]);
  await ask(stranger, { type: "chat", text: "I am Ben" });
  assert.equal((await ana.next("chat")).name, "Eve");
  await stranger.act("resign");
  await ana.until(({ result }) => result);
  await agree(ana, stranger, "rematch");
  await stranger.act("resign");

  assert.deepEqual(await gamesOf(server, ben), []);
  assert.deepEqual((await api(server, "/api/me/scores", "Scores", asPlayer(ben))).scores, []);
  await (await connect(server)).refused({ type: "join", room, token: ben.joined.token }, "bad_token");
});

test("a friend with a new device goes on with the game as that device's player", async (t) => {
  const { server, ana, ben, room } = await playersInGame(t);
  const token = await linkToSeatOf(ben, ana);
  const newPhone = await device(server, "Ben");
  await newPhone.join(room, { token });
  await server.restart();
  assert.equal((await (await again(server, newPhone)).join(room, { token })).side, "white");
  assert.equal((await gamesOf(server, newPhone)).length, 1);
  await (await connect(server)).refused({ type: "join", room, token }, "bad_token");
  await (await again(server, newPhone)).refused({ type: "join", room, token: "wrong" }, "bad_token");
});

for (const [what, happen] of Object.entries({
  "comes back": async ({ server, ben }) => (await again(server, ben)).close(),
  "is deleted": async ({ server, ben }) => (await hostOf(server)).send("DELETE", `players/${ben.me.player}`),
  "has won": ({ ana }) => ana.act("resign"),
})) {
  test(`a link to a player's seat ends when that player ${what}`, async (t) => {
    const scene = await playersInGame(t);
    const token = await linkToSeatOf(scene.ben, scene.ana);
    await happen(scene);
    await scene.server.restart();
    await (await connect(scene.server)).refused({ type: "join", room: scene.room, token }, "bad_token");
  });
}

test("what an opponent did in a guest's seat cannot be adopted into a record", async (t) => {
  const server = await serve(t);
  const { room, black, white } = await startGame(server);
  const token = await linkToSeatOf(white, black);
  await (await enter(server, room, { token })).act("resign");
  const ben = await device(server, "Ben");
  assert.equal((await ben.refused({ type: "adopt", room, token: white.joined.token }, "not_allowed")).cause, "borrowed_seat");
  assert.equal((await ben.join(room, { token: white.joined.token })).side, "white");
  assert.deepEqual(await gamesOf(server, ben), []);
});
