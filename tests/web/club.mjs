// A club as its page shows it.
import assert from "node:assert/strict";

import { follow, meet, ready, visitor } from "../support/club.mjs";
import { agree, play, safeMove, seededRandom, sideToMove } from "../support/game.mjs";
import { eventually } from "./browser.mjs";

export async function member(server, name, club, key = undefined) {
  const client = await visitor(server, name, key);
  await follow(client, club);
  return client;
}

export async function getReadyAndSit(client, club) {
  await ready(client, club);
  return client.join((await client.next("paired")).room);
}

/**
 * An even number of people join a club whose event is running. Each finishes `rounds` games, and is
 * then left `plies` into another. Gives their clients.
 */
export async function gameNight(server, club, names, { rounds, plies }) {
  const random = seededRandom(7);
  const members = [];
  for (const name of names) members.push(await member(server, name, club));

  const circle = [...members];
  for (let round = 0; round <= rounds; round++) {
    for (let board = 0; board < circle.length / 2; board++) {
      const game = await meet(club, circle[board], circle.at(-1 - board));
      const { black, white } = game;
      if (round < rounds) {
        const loser = [black, white, black, white, null][random(5)];
        await (loser ? loser.act("resign") : agree(black, white, "draw"));
        continue;
      }
      for (let ply = 0; ply < plies; ply++) {
        await play(game, safeMove(game[sideToMove(black.state)].state, random));
      }
    }
    circle.splice(1, 0, circle.pop());
  }
  return members;
}

/** Opens a club's link as a newcomer, in either language. */
export async function joinClub(tab, link, name) {
  await tab.go(link);
  await tab.page.locator("input[autocomplete=nickname]").fill(name);
  await tab.activate(tab.page.locator("form .primary"));
  await tab.page.locator(".club").waitFor();
  return tab;
}

/** Makes a club from the home page, in either language, and gives its code. */
export async function makeClub(tab, name, clubName = "Tuesday Kono") {
  await tab.go();
  await tab.activate(tab.page.locator("a[href$='c/new']"));
  await tab.page.locator("form input[required]:not([title])").fill(clubName);
  await tab.page.locator("input[autocomplete=nickname]").fill(name);
  await tab.activate(tab.page.locator("form .primary"));
  await tab.page.locator(".club").waitFor();
  return tab.page.url().split("/").pop();
}

/** The rows of the cross-table, each as its cells' text with `|` between them. */
export function tableRows({ page }) {
  return page
    .locator(".cross-table tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) =>
        [...row.querySelectorAll("th > *, td")].map(({ textContent }) => textContent).join("|"),
      ),
    );
}

export function tableIs(tab, rows) {
  return eventually(async () => assert.deepEqual(await tableRows(tab), rows));
}
