// Short ways to gather a club, and to play its event.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";

import { connect } from "./client.mjs";

/** A connection that has said `hello`, with its `key`, its `player` and the `headers` for routes. */
export async function visitor(server, name, key = randomBytes(16).toString("hex"), options = {}) {
  const client = await connect(server, options);
  const { player } = await client.request({ type: "hello", key, name });
  return Object.assign(client, { name, key, player, headers: { "Kono-Player": key } });
}

/** Asserts that a request is answered by `type`, and gives the answer. */
export async function ask(client, request, type = "ok") {
  const answer = await client.request(request);
  assert.equal(answer.type, type, JSON.stringify(answer));
  return answer;
}

export const follow = (client, club) => ask(client, { type: "club_join", club }, "club");

/** A club that the first of these people made and the others joined. */
export async function gather(server, names) {
  const members = [];
  for (const name of names) members.push(await visitor(server, name));
  const { club, link } = await ask(members[0], { type: "club_create", name: "Fridays" }, "club");
  for (const member of members.slice(1)) await follow(member, club);
  return { club, link, members };
}

export const ready = (client, club) => ask(client, { type: "ready", club, ready: true });

/** Both get ready and take their seats. Gives the game as game.mjs takes it. */
export async function meet(club, one, other) {
  for (const client of [one, other]) await ready(client, club);
  const game = {};
  for (const client of [one, other]) {
    game.room = (await client.next("paired")).room;
    game[(await client.join(game.room)).side] = client;
  }
  return game;
}

/** They meet, and the second resigns. */
export async function beat(club, winner, loser) {
  const game = await meet(club, winner, loser);
  await loser.act("resign");
  return game;
}
