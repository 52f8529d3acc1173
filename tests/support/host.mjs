// The host of a server under test, who has the link that `kono-server host-link` prints.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { api, apiRefuses, http } from "./http.mjs";
import { runProgram } from "./server.mjs";

export async function hostLink(dataDir, ...flags) {
  const run = await runProgram("kono-server", ["host-link", "--data-dir", dataDir, ...flags]);
  assert.equal(run.code, 0, run.stderr);
  return run.stdout.trim();
}

/** Routes are given without their "/api/host/". */
export async function hostOf(server, ...flags) {
  const link = await hostLink(server.dataDir, ...flags);
  const key = link.split("#key=")[1];
  const options = (method, body) => ({
    method,
    headers: { "Kono-Host": key },
    body: body && JSON.stringify(body),
  });
  return {
    link,
    key,
    ask: (route, definition, method = "GET") =>
      api(server, `/api/host/${route}`, definition, options(method)),
    refused: (method, route, status, code, body) =>
      apiRefuses(server, `/api/host/${route}`, status, code, options(method, body)),
    async send(method, route, body) {
      const response = await http(server, `/api/host/${route}`, options(method, body));
      assert.equal(response.status, 200, response.text);
      return response;
    },
  };
}

/** Those of the texts that are among the bytes of any file in the data folder, apart from backups. */
export function foundInFiles({ dataDir }, texts) {
  const files = readdirSync(dataDir).filter((name) => name !== "backups");
  const bytes = Buffer.concat(files.map((name) => readFileSync(join(dataDir, name))));
  return texts.filter((text) => bytes.includes(text));
}

/** Deletes all before a time, and gives how many games went. */
export async function purge(host, before) {
  let games = 0;
  for (let from = ""; from !== null; ) {
    const step = await host.ask(`history?before=${before}&from=${from}`, "HostPurge", "DELETE");
    games += step.games;
    from = step.next;
  }
  return games;
}
