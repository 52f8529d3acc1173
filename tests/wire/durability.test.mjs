// No state that a client has seen is ever lost: crashes, restarts and failed writes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import {
  agree,
  BLOCKADE,
  enter,
  play,
  resume,
  safeMove,
  seededRandom,
  sideToMove,
  startGame,
} from "../support/game.mjs";
import { api, http } from "../support/http.mjs";
import { runProgram, serve, UNLIMITED } from "../support/server.mjs";
import { poll, waitFor } from "../support/wait.mjs";

const linuxOnly = { skip: process.platform !== "linux" };

for (const end of ["kill", "stop"]) {
  test(`seats, moves, offers, chat and the score are back after ${end}`, async (t) => {
    const server = await serve(t);
    const game = await startGame(server);
    const first = await play(game, BLOCKADE);
    await agree(game.black, game.white, "rematch");
    await play(game, "a1b2 a5b4 e1d2");
    await agree(game.white, game.black, "takeback");
    game.black.send({ type: "chat", text: "안녕" });
    game.black.send({ type: "draw" });
    const before = await game.white.until(({ offer }) => offer?.kind === "draw");
    await server[end]();
    await server.restart();

    const { players } = await api(server, `/api/rooms/${game.room}`, "RoomSummary");
    assert.deepEqual([players.black.online, players.white.online], [false, false]);
    const { white: ben } = await resume(server, game);
    assert.deepEqual(ben.state, before);
    assert.deepEqual(ben.joined.moves, ["a1b2", "a5b4"]);
    const [{ at }] = ben.joined.chat;
    assert.deepEqual(ben.joined.chat, [{ name: "Ana", side: "white", text: "안녕", line: 1, at }]);
    assert.equal((await ben.act("draw", { accept: true })).result.reason, "agreement");
    assert.deepEqual(
      (await api(server, `/api/games/${first.game}`, "GameRecord")).result,
      first.result,
    );
  });
}

test("an unused invite outlives a crash", async (t) => {
  const server = await serve(t);
  const { room } = await (await connect(server)).create();
  await server.kill();
  await server.restart();
  assert.equal((await enter(server, room)).state.status, "playing");
});

test("a room that everyone has left comes back as it was", async (t) => {
  const server = await serve(t);
  const game = await startGame(server);
  const before = await play(game, "a1b2 a5b4 e1d2");
  await Promise.all([game.black.close(), game.white.close()]);
  await poll(
    async () => /^kono_rooms\w* 0$/m.test((await http(server, "/metrics")).text),
    "the room to leave memory",
  );
  assert.deepEqual((await resume(server, game)).white.state, before);
});

/** Answers every state at once, and notes in `seen` each move of each game that it is told of. */
function playFlatOut(client, random, seen) {
  let answered = -1;
  const answer = () => {
    const { game, rev, ply, last, status, legal } = client.state;
    if (rev === answered) return;
    answered = rev;
    if (!seen.has(game)) seen.set(game, []);
    if (last) seen.get(game)[ply - 1] = last;
    if (status === "over") client.send({ type: "rematch" });
    else if (legal.length > 0 && sideToMove(client.state) === client.joined.side) {
      client.send({ type: "move", rev, move: safeMove(client.state, random) });
    }
  };
  // A rematch's `joined` changes the side before the state that goes with it.
  client.on("change", answer);
  answer();
}

test("killed in mid-play again and again, the server loses no move that a player saw", async (t) => {
  const server = await serve(t, UNLIMITED);
  const random = seededRandom(3);
  const seen = new Map();
  let games = await Promise.all(Array.from({ length: 8 }, () => startGame(server)));
  for (let crash = 0; crash < 15; crash++) {
    const clients = games.flatMap(({ black, white }) => [black, white]);
    const target = clients[0].state.rev + 1 + random(60);
    for (const client of clients) playFlatOut(client, random, seen);
    await waitFor(clients[0], () => clients[0].state.rev >= target, "play to go on");
    await server.kill();
    await Promise.all(clients.map((client) => client.closed()));
    assert.deepEqual(
      clients.flatMap(({ transcript }) => transcript.filter((text) => text.includes('"error"'))),
      [],
    );

    await server.restart();
    const resumed = await Promise.all(games.map((game) => resume(server, game)));
    games.forEach(({ black, white }, i) =>
      assert.ok(resumed[i].black.state.rev >= Math.max(black.state.rev, white.state.rev)),
    );
    for (const [id, moves] of seen) {
      const stored = await api(server, `/api/games/${id}`, "GameRecord");
      moves.forEach((move, ply) =>
        assert.equal(stored.moves[ply], move, `ply ${ply + 1} of ${id}, crash ${crash}`),
      );
    }
    games = resumed;
  }
});

/** Caps the size of the files that the server writes. At 0, every write fails as on a full disk. */
const limitFileSize = (server, bytes) =>
  execFileSync("prlimit", ["--pid", `${server.pid}`, `--fsize=${bytes}:`]);

const health = async (server) => (await http(server, "/healthz")).status;

test(
  "a write that fails is refused and told to nobody, and play goes on once there is space",
  linuxOnly,
  async (t) => {
    const server = await serve(t, UNLIMITED);
    const game = await startGame(server);
    const before = await play(game, "a1b2 a5b4");
    const newcomer = await connect(server);

    limitFileSize(server, 0);
    for (const request of [
      { type: "move", move: "e1d2" },
      { type: "chat", text: "lost" },
      { type: "draw" },
      { type: "resign" },
    ]) {
      await game.black.refused(request, "unavailable");
    }
    await newcomer.refused({ type: "create", name: "Cho", public: true }, "unavailable");
    await newcomer.refused({ type: "chat", text: "hello" }, "not_a_player");
    for (const message of await game.white.drain()) assert.deepEqual(message, before);
    assert.equal(await health(server), 503);
    assert.equal((await runProgram("kono-server", ["health", "--port", `${server.port}`])).code, 1);

    limitFileSize(server, "unlimited");
    await poll(async () => (await health(server)) === 200, "the server to be well again");
    assert.deepEqual((await newcomer.request({ type: "list" })).rooms, []);
    await game.black.drain();
    const after = await play(game, "e2d3");
    assert.equal(after.rev, before.rev + 1);
    await server.kill();
    await server.restart();
    const { white } = await resume(server, game);
    assert.deepEqual([white.state, white.joined.chat], [after, []]);
  },
);

test("a seat that could not be stored stays free", linuxOnly, async (t) => {
  const server = await serve(t);
  const ana = await connect(server);
  const { room } = await ana.create();
  const ben = await connect(server);
  limitFileSize(server, 0);
  await ben.refused({ type: "join", room, name: "Ben" }, "unavailable");
  limitFileSize(server, "unlimited");
  await ben.refused({ type: "resign" }, "not_a_player");
  await enter(server, room, { name: "Cho" });
  assert.equal((await ana.until(({ status }) => status === "playing")).players.white.name, "Cho");
});

test("a rematch that could not be stored swaps nobody", linuxOnly, async (t) => {
  const server = await serve(t);
  const game = await startGame(server);
  await play(game, BLOCKADE);
  game.black.send({ type: "rematch" });
  await game.white.until(({ offer }) => offer);
  limitFileSize(server, 0);
  await game.white.refused({ type: "rematch", accept: true }, "unavailable");
  limitFileSize(server, "unlimited");
  await game.white.act("rematch", { accept: true });
  assert.equal(game.white.joined.side, "black");
  assert.equal((await game.white.move("a1b2")).players.black.name, "Ben");
});

test("SIGTERM tells every client that the server is restarting", async (t) => {
  const server = await serve(t);
  const { black, white } = await startGame(server);
  const idle = await connect(server);
  const deaf = await connect(server);
  deaf.socket.pause();
  await server.stop();
  assert.deepEqual(
    await Promise.all([black, white, idle].map((client) => client.closed())),
    [1012, 1012, 1012],
  );
  await deaf.drop();
});
