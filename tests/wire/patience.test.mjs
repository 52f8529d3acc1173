// The timeouts of sockets, which run on the real clock. These tests wait side by side.
import assert from "node:assert/strict";
import { describe, it } from "node:test";

import { connect } from "../support/client.mjs";
import { enter } from "../support/game.mjs";
import { exchange } from "../support/http.mjs";
import { serve } from "../support/server.mjs";

const PATIENCE_MS = 180_000;

describe("in time", { concurrency: true }, () => {
  it("a dead link is noticed, while a quiet one that answers pings stays", async (t) => {
    const server = await serve(t);
    const black = await connect(server);
    const { room } = await black.create();
    const white = await enter(server, room, {}, { autoPong: false });
    await black.until(({ players }) => players.white?.online === false, PATIENCE_MS);
    await white.closed();
    assert.equal((await black.move("a1b2")).players.black.online, true);
  });

  for (const [what, bytes] of [
    ["says nothing", ""],
    ["never finishes its handshake", "GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: webs"],
    [
      "never sends its body",
      "POST /api/records HTTP/1.1\r\nHost: x\r\nContent-Length: 100\r\n\r\na1b2",
    ],
  ]) {
    it(`a connection that ${what} is closed`, async (t) => {
      assert.match(await exchange(await serve(t), bytes), /^($|HTTP\/1.1 408)/);
    });
  }
});
