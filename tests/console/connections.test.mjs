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

import { START, enter } from "../support/game.mjs";
import { serve, temporaryFolder } from "../support/server.mjs";
import { joinBen, listen, startConsole, startRelay } from "./piped.mjs";

const run = (t, args, options, code) => startConsole(t, args, { script: "", ...options }).exits(code);

// One of these waits 25 s for a silent connection, and the others run meanwhile.
describe("connections", { concurrency: 2 }, () => {
  test("a connection that goes silent is noticed and replaced", async (t) => {
    const server = await serve(t);
    const relay = await startRelay(t, server);
    const { ana, ben } = await joinBen(t, server, relay.url);
    relay.spoil(/hello/, "mute");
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

  test("a join whose answer was lost takes one seat", async (t) => {
    const server = await serve(t);
    const relay = await startRelay(t, server);
    relay.spoil(/"joined"/, "cut");
    await joinBen(t, server, relay.url);
    assert.equal(relay.requests.filter(({ type }) => type === "join").length, 2);
  });

  test("one start of the server on the wrong data folder loses no seat", async (t) => {
    const server = await serve(t);
    const { room, ana } = await joinBen(t, server);
    const [invite, { home }] = [`${server.url}/r/${room}`, ana];
    await server.restart({ args: ["--data-dir", temporaryFolder()] });
    assert.match((await ana.exits(1)).stderr, /does not exist.*Your seat is kept/);
    await run(t, [invite], { home }, 1);
    assert.match((await run(t, [server.url], { home, script: "games\n" })).stdout, /against Ben, not on the server now/);
    await server.restart({ args: [] });
    const { stdout } = await run(t, [server.url], { home, script: "games\nresume\n" });
    assert.match(stdout, /against Ben, your turn[^]*You play Black/);
  });

  test("a saved token that is refused once is kept, and the invite still leads in", async (t) => {
    const server = await serve(t);
    const relay = await startRelay(t, server);
    const { room, ana } = await joinBen(t, server, relay.url);
    await ana.answers("quit", /kept/);
    const enterAgain = async () => (await run(t, [`${relay.url}/r/${room}`], { home: ana.home })).stdout;
    relay.edit = (message) => {
      const refused = message.type === "joined" && relay.requests.findLast(({ type }) => type === "join").token;
      return refused ? { type: "error", id: message.id, code: "bad_token", message: "No." } : message;
    };
    assert.match(await enterAgain(), /no longer knows your saved seat[^]*You play Black/);
    relay.edit = (message) => message;
    assert.match(await enterAgain(), /You play Black/);
  });

  test("the link that was made for the opponent takes their seat only after a yes", async (t) => {
    const server = await serve(t);
    const { ana, ben } = await joinBen(t, server);
    await ben.close();
    await ana.prints(/Ben went offline/);
    const [, fragment] = await ana.answers("reseat", /White's seat.*(\/r\/\S+)/);
    const link = server.url + fragment;
    await ana.answers(`join ${link}`, /may be your opponent's\. Take its seat too\? \(yes\/no\)/);
    await ana.answers("no", /Cancelled/);

    const again = startConsole(t, [link], { home: ana.home });
    await again.prints(/Take its seat too/);
    await again.answers("no", /You play Black\.\nBen plays White, and is offline/);
    await again.answers(`join ${link}`, /Take its seat too/);
    await again.answers("yes", /You play White/);
  });

  test("links work with what a chat app leaves on them", async (t) => {
    const server = await serve(t);
    const { room, ana } = await joinBen(t, server);
    const [, token] = await ana.answers("link", /(#token=\S+)/);
    assert.match((await run(t, [`(${server.url}/r/${room}${token}).`])).stdout, /You play Black/);
    assert.match((await run(t, [`${server.url}/r/${room}로 와`])).stdout, /Both seats are taken/);
  });

  test("a message that cannot be read ends the wait, and advises an upgrade", async (t) => {
    const server = await serve(t);
    const relay = await startRelay(t, server);
    relay.edit = (message) => (message.type === "state" ? { ...message, variant: "hexagonal" } : message);
    assert.match((await run(t, [relay.url, "--create"], {}, 1)).stderr, /cannot read.*variant.*upgrade kono/);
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
