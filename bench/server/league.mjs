// A league of the largest size, whose members all join at once.
import { setTimeout as pause } from "node:timers/promises";

import { http } from "../../tests/support/http.mjs";
import { gatherClub, keyOf } from "./player.mjs";

const MEMBERS = 100;
/** Five each would make 250, but up to five members who have all met may be left with fewer. */
const GAMES = 245;

/** `start` makes everyone ready, and waits until their games have begun. */
export async function gatherLeague(server) {
  const { club, event, members } = await gatherClub(server.port, MEMBERS, {
    per_move_ms: 3 * 86_400_000,
  });
  const headers = { "Kono-Player": keyOf("Member 0") };
  const meetings = async () =>
    JSON.parse((await http(server, `/api/events/${event.id}`, { headers })).text).meetings;
  const start = async () => {
    await Promise.all(members.map((each) => each.request({ type: "ready", club, ready: true })));
    while ((await meetings()).length < GAMES) await pause(100);
  };
  return { members, start };
}
