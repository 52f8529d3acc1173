// A disk that Kono's own data has filled.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { needsMounts, onSmallDisk } from "../support/disk.mjs";
import { BLOCKADE, play, startGame } from "../support/game.mjs";
import { hostOf, purge } from "../support/host.mjs";
import { http } from "../support/http.mjs";
import { serve, temporaryFolder, UNLIMITED } from "../support/server.mjs";

/** Fills invites with chat, and gives the refusal that stops it. */
async function fill(server) {
  const talker = await connect(server);
  const line = { type: "chat", text: "🐯".repeat(500) };
  for (;;) {
    const answers = await Promise.all([{ type: "create", name: "Eve" }, ...Array(100).fill(line)].map((each) => talker.request(each)));
    const refusal = answers.find(({ type }) => type === "error");
    if (refusal) return refusal;
    await talker.drain();
  }
}

test("on a full disk of 24 MB, games finish, and the host can back up and make room", needsMounts, async (t) => {
  const dataDir = temporaryFolder();
  const server = await serve(t, { dataDir, ...UNLIMITED, ...onSmallDisk(dataDir, 0, 24) });
  const host = await hostOf({ ...server, dataDir: `/proc/${server.pid}/root${dataDir}` });
  const game = await startGame(server);
  await game.black.request({ type: "chat", text: "Good luck" });

  assert.equal((await fill(server)).cause, "disk_full");
  assert.equal((await (await connect(server)).refused({ type: "create", name: "Cy" }, "unavailable")).cause, "disk_full");
  const status = await host.ask("status", "HostStatus");
  assert.deepEqual([status.disk_full, status.database_bytes > 12e6], [true, true]);

  assert.equal((await play(game, BLOCKADE)).status, "over");
  assert.equal((await http(server, "/healthz")).status, 200);
  assert.ok((await host.send("GET", "backup")).bytes.length > 12e6);
  await host.send("DELETE", `rooms/${game.room}/chat?line=1`);
  assert.ok((await host.ask("status", "HostStatus")).free_bytes >= status.free_bytes);

  await purge(host, Date.now() + 1000);
  assert.equal((await host.ask("status", "HostStatus")).disk_full, false);
  await startGame(server);
});
