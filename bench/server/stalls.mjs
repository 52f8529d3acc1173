// How long the costliest requests hold the network thread, as another client who pings sees it.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";

import { hostOf } from "../../tests/support/host.mjs";
import { atMost, row } from "../method.mjs";
import { cpuMicroseconds } from "../process.mjs";
import { withKono } from "./contestants.mjs";
import { dateOfGame, storedGames } from "./history.mjs";
import { fetchAs, Player, times } from "./player.mjs";

/** A request may leave work for a timer, such as a club's next update. */
const AFTERMATH_MS = 600;
const RENAME_PAUSE_MS = 50;

async function longestPingMs(pinger, action) {
  let isOver = false;
  let longest = 0;
  const ping = async () => {
    while (!isOver) {
      const began = performance.now();
      await pinger.request({ type: "ping" });
      longest = Math.max(longest, performance.now() - began);
    }
  };
  const act = async () => {
    await action();
    await pause(AFTERMATH_MS);
    isOver = true;
  };
  await Promise.all([ping(), act()]);
  return longest;
}

async function logIn(server, name) {
  const player = await Player.connect(server.port);
  await player.hello(name);
  return player;
}

/** Gives the message that opens a new player's link. */
async function startLink(server) {
  const starter = await logIn(server, "Newcomer");
  const { code } = await starter.request({ type: "link_start" });
  return { starter, open: { type: "link_open", code } };
}

/** All the members follow the club, and its organiser renames one after another. */
async function renaming(server, { clubMembers, seconds }) {
  const members = await times(clubMembers, (_, i) => logIn(server, `Member ${i}`));
  const [{ club, club_id }] = JSON.parse(await fetchAs(server, "Member 0", "clubs")).clubs;
  for (const member of members) await member.request({ type: "club_join", club });
  for (const member of members) member.stopParsing();
  const organiser = await logIn(server, "Member 0");
  const rename = async () => {
    for (let i = 0; i < (2000 * seconds) / RENAME_PAUSE_MS; i++) {
      const change = {
        action: "rename_member",
        player: members[i % clubMembers].id,
        name: `N${i}`,
      };
      await organiser.request({ type: "club_manage", club, ...change });
      await pause(RENAME_PAUSE_MS);
    }
  };
  return { club_id, rename };
}

/** In an order in which each leaves what the later ones need. */
async function costlyRequests(server, scale) {
  const count = scale.historyGames;
  const host = await hostOf(server);
  const [popular, regular, casual] = await Promise.all(
    ["Popular", "Regular", "Casual"].map((name) => logIn(server, name)),
  );
  const { starter, open } = await startLink(server);
  const { club_id, rename } = await renaming(server, scale);
  return {
    "nothing is asked": () => pause(1000),
    async [`a link of ${count / 10} games is refused`]() {
      const refusal = await regular.ask(open, ({ type }) => type === "error");
      assert.equal(refusal.cause, "long_history");
    },
    async [`a link brings ${count / 100} games`]() {
      await casual.request(open);
      await casual.request({ type: "link_answer", accept: true });
      assert.equal((await starter.request({ type: "link_answer", accept: true })).stage, "done");
    },
    async [`a player with ${0.6 * count} opponents gets their scores`]() {
      const { scores } = JSON.parse(await fetchAs(server, "Popular", "scores"));
      assert.deepEqual([scores.length, scores[0].wins + scores[0].losses], [100, count / 100]);
    },
    "that player takes a new name": () => popular.request({ type: "rename", name: "Famous" }),
    "the host deletes that player": () => host.send("DELETE", `players/${popular.id}`),
    async "the host lists and searches"() {
      await host.send("GET", "status");
      for (const list of ["rooms", "games", "players", "clubs"]) {
        for (const text of ["", "nobody"]) await host.send("GET", `${list}?q=${text}`);
      }
    },
    [`members of a club of ${scale.clubMembers} are renamed`]: rename,
    "the host deletes that club with its games": () =>
      host.send("DELETE", `clubs/${club_id}?games=1`),
    async "the host purges the oldest tenth"() {
      let deleted = 0;
      for (let from = ""; from !== null;) {
        const route = `history?before=${dateOfGame(count / 10)}&from=${from}`;
        const { games, next = null } = JSON.parse((await host.send("DELETE", route)).text);
        [deleted, from] = [deleted + games, next];
      }
      assert.ok(deleted > count / 20);
    },
  };
}

export async function stalls(scale) {
  const data = await storedGames(scale);
  const eachStall = async (server) => {
    const pinger = await Player.connect(server.port);
    const rows = [];
    for (const [what, action] of Object.entries(await costlyRequests(server, scale))) {
      const ms = await longestPingMs(pinger, action);
      rows.push(row(`Longest ping in ms while ${what}`, ms, null, atMost(50)));
    }
    return rows;
  };
  const share = async (server) => {
    const { rename } = await renaming(server, scale);
    const [began, before] = [performance.now(), cpuMicroseconds(server.pid)];
    await rename();
    const percent = (cpuMicroseconds(server.pid) - before) / (performance.now() - began) / 10;
    return row(
      "Percent of the thread for that renaming, at the default limits",
      percent,
      null,
      atMost(20),
    );
  };
  return [...(await withKono(eachStall, { data })), await withKono(share, { data, args: [] })];
}
