// What players' lists of games cost, and slow games whose players are away.
import assert from "node:assert/strict";
import { once } from "node:events";
import { Agent, get } from "node:http";

import { http } from "../../tests/support/http.mjs";
import { atMost, median, medians, ratioAtMost, row } from "../method.mjs";
import { memoryMib } from "../process.mjs";
import { withKono } from "./contestants.mjs";
import { keyOfPair, slowGames, storedGames } from "./history.mjs";

/** The median time from asking for a page to having it, over all the pages of a player's games. */
async function pageMs(server, key) {
  const options = { headers: { "Kono-Player": key }, agent: new Agent({ keepAlive: true }) };
  const samples = [];
  for (let next = ""; samples.length < 200;) {
    const began = performance.now();
    const [response] = await once(
      get(`${server.url}/api/me/games?before=${next}`, options),
      "response",
    );
    const chunks = [];
    await once(
      response.on("data", (chunk) => chunks.push(chunk)),
      "end",
    );
    samples.push(performance.now() - began);
    const page = JSON.parse(Buffer.concat(chunks));
    assert.ok(page.games.length > 0);
    next = page.next ?? "";
  }
  options.agent.destroy();
  return median(samples);
}

export async function players({ rounds, historyGames }) {
  const data = await storedGames(historyGames);
  const read = async (server) => ({
    most: await pageMs(server, keyOfPair(0, "black")),
    usual: await pageMs(server, keyOfPair(50, "black")),
  });
  const [pages] = await medians(rounds, [() => withKono(read, { data })]);

  const slow = historyGames / 10;
  const start = (folder) => () =>
    withKono(
      async (server) => {
        await http(server, "/healthz");
        return { startMs: server.startMs, mib: memoryMib(server.pid) };
      },
      { data: folder },
    );
  const [away, fresh] = await medians(
    3 * rounds,
    [await slowGames(slow), await storedGames(0)].map(start),
  );
  const page = (games) => `Ms for a page of a player's ${games} games, ${historyGames} stored`;
  return [
    row(page(historyGames / 100), pages.usual, null, atMost(2)),
    row(page(historyGames / 10), pages.most, null, atMost(2)),
    row(
      `MiB resident with ${slow} slow games`,
      away.mib,
      ["none", fresh.mib],
      atMost(fresh.mib + 2),
    ),
    row(
      `Ms to start with ${slow} slow games`,
      away.startMs,
      ["none", fresh.startMs],
      ratioAtMost(1.2),
    ),
  ];
}
