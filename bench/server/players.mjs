// What players' lists, scores and downloads cost, and slow games whose players are away.
import assert from "node:assert/strict";
import { once } from "node:events";
import { Agent, get } from "node:http";

import { http } from "../../tests/support/http.mjs";
import { atMost, median, medians, ratioAtMost, row } from "../method.mjs";
import { memoryMib } from "../process.mjs";
import { withKono } from "./contestants.mjs";
import { noGames, slowGames, storedGames } from "./history.mjs";
import { fetchAs, keyOf } from "./player.mjs";

/** The median time from asking for a player's games or scores to having them, over all their pages. */
async function pageMs(server, name, list) {
  const options = {
    headers: { "Kono-Player": keyOf(name) },
    agent: new Agent({ keepAlive: true }),
  };
  const samples = [];
  for (let next = ""; samples.length < 200;) {
    const began = performance.now();
    const [response] = await once(
      get(`${server.url}/api/me/${list}?before=${next}`, options),
      "response",
    );
    const chunks = [];
    await once(
      response.on("data", (chunk) => chunks.push(chunk)),
      "end",
    );
    samples.push(performance.now() - began);
    const page = JSON.parse(Buffer.concat(chunks));
    assert.ok(page[list].length > 0);
    next = page.next ?? "";
  }
  options.agent.destroy();
  return median(samples);
}

/** How far one download raises the peak of a server that has just started. */
async function downloadMib(server, games) {
  const before = memoryMib(server.pid);
  const text = await fetchAs(server, "Regular", "games.kono");
  assert.equal(text.match(/^\[Black /gm).length, games);
  return memoryMib(server.pid, "VmHWM") - before;
}

export async function players(scale) {
  const { rounds, historyGames } = scale;
  const data = await storedGames(scale);
  const read = async (server) => ({
    download: await downloadMib(server, historyGames / 10),
    most: await pageMs(server, "Regular", "games"),
    usual: await pageMs(server, "Casual", "games"),
    scores: await pageMs(server, "Regular", "scores"),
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
    [await slowGames(slow), await noGames()].map(start),
  );
  const page = (games) => `Ms for a page of a player's ${games} games, ${historyGames} stored`;
  return [
    row(page(historyGames / 100), pages.usual, null, atMost(5)),
    row(page(historyGames / 10), pages.most, null, atMost(5)),
    row("Ms for the scores of that player", pages.scores, null, atMost(5)),
    row("MiB more to download that player's games", pages.download, null, atMost(8)),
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
