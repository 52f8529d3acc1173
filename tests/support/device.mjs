// Connections that have said hello, and the routes that take their key.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";

import { connect } from "./client.mjs";
import { api } from "./http.mjs";

export const newKey = () => randomBytes(16).toString("hex");

/** A client with its `key`, and the `me` that answered. */
export async function device(server, name, key = newKey(), fields = {}) {
  const client = await connect(server);
  const me = await client.request({ type: "hello", key, name, ...fields });
  assert.equal(me.type, "me", JSON.stringify(me));
  return Object.assign(client, { key, me });
}

/** Another connection of the same device. */
export const again = (server, { key }) => device(server, undefined, key);

export const asPlayer = ({ key }) => ({ headers: { "Kono-Player": key } });

export async function gamesOf(server, who, query = "") {
  return (await api(server, `/api/me/games?${query}`, "GamePage", asPlayer(who))).games;
}

/** Seats two devices, the first with black. `fields` go to `create`. */
export async function seat(black, white, fields) {
  const { room } = await black.create({ name: "", ...fields });
  await white.join(room);
  await black.until(({ status }) => status === "playing");
  return { room, black, white };
}

/** Makes `joiner` the same player as `stayer`. */
export async function link(stayer, joiner) {
  const { code } = await stayer.request({ type: "link_start" });
  assert.equal((await joiner.request({ type: "link_open", code })).stage, "asking");
  await joiner.request({ type: "link_answer", accept: true });
  assert.equal((await stayer.request({ type: "link_answer", accept: true })).stage, "done");
  joiner.me = await joiner.next("me");
}
