// Reaching a server, staying with it, and coming back to a seat.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect as connectTcp } from "node:net";
import { join } from "node:path";
import { describe, test } from "node:test";
import { createServer as createTlsServer } from "node:tls";

import { WebSocketServer } from "ws";

import { connect } from "../support/client.mjs";
import { START, enter } from "../support/game.mjs";
import { serve, temporaryFolder } from "../support/server.mjs";
import { listen, startConsole, unreliableLink } from "./piped.mjs";

/** Ben has made a room and has white; the console joins it through `url`. */
async function joinBen(t, server, url = server.url, options = {}) {
  const ben = await connect(server);
  const { room } = await ben.create({ name: "Ben", side: "white" });
  const ana = startConsole(t, [`${url}/r/${room}`, "--name", "Ana"], options);
  await ana.prints(/You play Black[^]*Your turn/);
  return { room, ana, ben };
}

const run = (t, args, options, code) => startConsole(t, args, { script: "", ...options }).exits(code);

// One of these waits 25 s for a silent link, and the others run meanwhile.
describe("connections", { concurrency: 2 }, () => {
  test("a link that goes silent is noticed and replaced", async (t) => {
    const server = await serve(t);
    const link = await unreliableLink(t, server);
    const { ana, ben } = await joinBen(t, server, link.url);
    link.spoil(/hello/, "mute");
    ben.send({ type: "chat", text: "hello" });
    await ana.prints(/stopped answering\. Reconnecting[^]*Reconnected\.\nBen \(White\): hello/);
  });

  test("a missing room, a wrong path and a stopped server are told plainly, with exit code 1", async (t) => {
    const server = await serve(t);
    assert.match((await run(t, [`${server.url}/r/ZZZZZZ`], {}, 1)).stderr, /Room ZZZZZZ does not exist/);
    assert.match((await run(t, [`${server.url}/elsewhere`], {}, 1)).stderr, /HTTP 404.*Check the port and the path/);
    await server.stop();
    assert.match((await run(t, [server.url], {}, 1)).stderr, /Cannot reach the server at .*connection refused/);
  });

  test("with no address it tries the last server, then this machine, then says how to start one", async (t) => {
    const [last, local] = [await serve(t), await serve(t)];
    const options = { home: temporaryFolder(), env: { KONO_PORT: `${local.port}` } };
    await run(t, [last.url], options);
    assert.ok((await run(t, [], options)).stdout.includes(`Connected to ${last.url}`));
    await last.stop();
    assert.match((await run(t, ["--create"], options)).stdout, new RegExp(`:${local.port}/r/`));
    await local.stop();
    assert.match((await run(t, [], options, 1)).stderr, /run kono-server/);
  });

  test("a move typed while the server is dead is played when it is back", async (t) => {
    const server = await serve(t);
    const { room, ana, ben } = await joinBen(t, server);
    await server.kill();
    await ana.prints(/Reconnecting/);
    ana.send("a1b2");
    await server.restart();
    await ana.prints(/Reconnected[^]*played a1b2/);
    assert.equal((await enter(server, room, { token: ben.joined.token })).state.last, "a1b2");
  });

  test("a request whose answer was lost takes effect once", async (t) => {
    const server = await serve(t);
    const link = await unreliableLink(t, server);
    link.spoil(/"joined"/, "cut");
    const { ana, ben } = await joinBen(t, server, link.url);
    link.spoil(/"last":"a1b2"/, "cut");
    await ana.answers("a1b2", /Reconnected\.\nAna \(Black\) played a1b2/);
    link.spoil(/only once/, "cut");
    await ana.answers("say only once", /Reconnected\.\nAna \(Black\): only once/);
    ana.child.stdin.end();
    assert.match((await ana.exits()).stdout, /waiting for Ben\.\nLost the server.*\nReconnected\.\n.*only once\nYour seat/);
    assert.equal((await ben.drain()).filter(({ type }) => type === "chat").length, 1);
  });

  test("a seat is taken back by its invite or from the list of games, until the game is over", async (t) => {
    const server = await serve(t);
    const { room, ana, ben } = await joinBen(t, server);
    const { home } = ana;
    ana.child.kill("SIGKILL");
    assert.match((await run(t, [`${server.url}/r/${room}`], { home })).stdout, /You play Black/);
    const { stdout } = await run(t, [server.url], { home, script: "games\nresume 1\na1b2\n" });
    assert.match(stdout, new RegExp(`resume 1: room ${room} .*against Ben, your turn[^]*played a1b2`));
    await ben.until(({ ply }) => ply === 1);
    await ben.act("resign");
    assert.match((await run(t, [server.url], { home, script: "games\n" })).stdout, /no unfinished games/);
  });

  test("a second console on the same machine takes the other seat", async (t) => {
    const server = await serve(t);
    const first = startConsole(t, [server.url, "--create", "--side", "black"]);
    const [, room] = await first.prints(/\/r\/(\w+)\n/);
    assert.match((await run(t, [`${server.url}/r/${room}`], { home: first.home })).stdout, /You play White/);
  });

  test("seat links move your own seat and give an opponent theirs back; a wrong one is refused", async (t) => {
    const server = await serve(t);
    const { room, ana, ben } = await joinBen(t, server);
    const [, own] = await ana.answers("link", /\/r\/\w+(#token=\S+)/);
    await ben.close();
    await ana.prints(/Ben went offline/);
    const [, bens] = await ana.answers("reseat", /White's seat.*(#token=\S+)/);
    const invite = `${server.url}/r/${room}`;
    assert.match((await run(t, [invite + own])).stdout, /You play Black/);
    assert.match((await run(t, [invite + bens])).stdout, /You play White/);
    assert.doesNotMatch((await run(t, [`${invite}#token=${"a".repeat(32)}`], {}, 1)).stdout, /You play/);
  });

  test("a state folder that cannot be written is reported, and the game goes on", async (t) => {
    const server = await serve(t);
    const blocked = join(temporaryFolder(), "a-file");
    writeFileSync(blocked, "");
    const { stdout } = await run(t, [server.url, "--create"], { env: { XDG_STATE_HOME: blocked } });
    assert.match(stdout, /Seats cannot be saved in [^]*Invite link/);
    assert.match(stdout, /To return: kono .*#token=/);
  });

  test("the password is asked for once, and is never printed or stored", async (t) => {
    const server = await serve(t, { args: ["--password", "open sesame"] });
    const ana = startConsole(t, [server.url, "--create"]);
    await ana.prints(/Password for/);
    await ana.answers("guess", /Password for/);
    await ana.answers("open sesame", /Invite link/);
    await ana.answers("quit", /kept/);
    const saved = readFileSync(join(ana.home, ".local/state/kono/console.json"), "utf8");
    assert.doesNotMatch((await ana.exits()).stdout + saved, /sesame/);

    assert.match((await run(t, [server.url], { home: ana.home, script: "resume\nsave\n" })).stdout, /^Connected[^]*Saved/);
    assert.match((await run(t, [server.url], { env: { KONO_PASSWORD: "open sesame" } })).stdout, /^Connected/);
    assert.match((await run(t, [server.url], {}, 1)).stderr, /Set KONO_PASSWORD/);
    assert.match((await run(t, [server.url], { env: { KONO_PASSWORD: "wrong" } }, 1)).stderr, /password/i);
  });

  test("over TLS and under a sub-path, the certificate and its host name are checked", async (t) => {
    const server = await serve(t, { args: ["--public-url", "https://localhost/games/kono"] });
    const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(temporaryFolder(), name));
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext";
    execFileSync("openssl", [...request.split(" "), "subjectAltName=DNS:localhost", "-keyout", key, "-out", cert], {
      stdio: "pipe",
    });
    const front = createTlsServer({ key: readFileSync(key), cert: readFileSync(cert) }, (near) => {
      const far = connectTcp(server.port, "127.0.0.1").on("error", () => undefined);
      near.on("error", () => far.destroy());
      near.pipe(far).pipe(near);
    });
    const port = await listen(t, front);

    const url = `https://localhost:${port}/games/kono`;
    const { stdout } = await run(t, [url, "--ca-file", cert, "--create"], { script: "say secret\nsave\n" });
    assert.match(stdout, /games\/kono\/r\/[^]*: secret\nSaved the record/);
    assert.match((await run(t, [url], {}, 1)).stderr, /certificate cannot be trusted.*--ca-file/);
    assert.match((await run(t, [`wss://127.0.0.1:${port}/ws`, "--ca-file", cert], {}, 1)).stderr, /mismatch/);
    assert.match((await run(t, [url, "--ca-file", key], {}, 1)).stderr, /Cannot read a PEM certificate/);
    assert.match((await run(t, [`https://127.0.0.1:${server.port}`], {}, 1)).stderr, /use http:\/\//);
  });

  test("a newer server's messages, fields and reasons are tolerated, and its text stays text", async (t) => {
    const http = createServer();
    const name = "Eve\u001b]0;title\u0007\r\u202e";
    const joined = { type: "joined", protocol: 1, room: "ROOM", invite: "x", reach: "anywhere", side: "spectator" };
    const state = { type: "state", room: "ROOM", game: "g", rev: 1, status: "over", variant: "standard", ply: 0 };
    const messages = [
      { type: "weather", sky: "clear" },
      { ...joined, start: START, moves: [], chat: [], mood: "good" },
      {
        ...state,
        position: START,
        legal: [],
        players: { black: { name, online: true }, white: { name, online: true } },
        spectators: 1,
        result: { winner: "white", reason: "arbiter" },
      },
    ];
    new WebSocketServer({ server: http }).on("connection", (socket) => {
      socket.once("message", () => messages.forEach((message) => socket.send(JSON.stringify(message))));
    });
    const { stdout } = await run(t, [`127.0.0.1:${await listen(t, http)}/r/ROOM`], { script: "board\n" });
    assert.match(stdout, /Eve\]0;title +plays Black[^]*White wins\./);
  });
});
