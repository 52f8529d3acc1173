// Runs the real `kono` on pipes, and puts a relay that a test can break between it and the server.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createServer, get } from "node:http";
import { join } from "node:path";

import { WebSocket, WebSocketServer } from "ws";

import { connect } from "../support/client.mjs";
import { BIN, temporaryFolder } from "../support/server.mjs";
import { waitFor, within } from "../support/wait.mjs";

/** A console that lasts no longer than the test `t`. A `script` is its whole input; otherwise `send` gives it lines. */
export function startConsole(t, args, { home = temporaryFolder(), env = {}, script, stdin = "pipe", program = join(BIN, "kono") } = {}) {
  const child = spawn(program, args, { cwd: home, env: { HOME: home, ...env }, stdio: [stdin] });
  t.after(() => child.kill("SIGKILL"));
  const changes = new EventEmitter();
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      printed[stream] += text;
      changes.emit("change");
    });
  }
  const closed = once(child, "close");
  // It may end without reading all of its input.
  child.stdin?.on("error", () => undefined);
  if (script !== undefined) child.stdin.end(script);

  let seen = 0;
  const kono = {
    home,
    child,
    send: (line) => child.stdin.write(`${line}\n`),
    /** The next match in its output, after the last one. */
    async prints(pattern) {
      const describe = () => `${pattern} in:\n${printed.stdout.slice(seen)}${printed.stderr}`;
      const match = await waitFor(changes, () => pattern.exec(printed.stdout.slice(seen)), describe);
      seen += match.index + match[0].length;
      return match;
    },
    answers(line, pattern) {
      kono.send(line);
      return kono.prints(pattern);
    },
    /** Waits for it to end with `code`, and gives all that it printed. */
    async exits(code = 0) {
      const [actual] = await within(closed, () => `kono to end:\n${printed.stdout}${printed.stderr}`);
      assert.equal(actual, code, printed.stdout + printed.stderr);
      assert.doesNotMatch(printed.stdout + printed.stderr, /[^\P{Cc}\n]|Sanitizer/u);
      return printed;
    },
  };
  return kono;
}

/** Ben has made a room and has white; the console joins it through `url`. */
export async function joinBen(t, server, url = server.url, options = {}) {
  const ben = await connect(server);
  const { room } = await ben.create({ name: "Ben", side: "white" });
  const ana = startConsole(t, [`${url}/r/${room}`, "--name", "Ana"], options);
  await ana.prints(/You play Black[^]*Your turn/);
  return { room, ana, ben };
}

/** Listens on a free loopback port until the test ends, and gives the port. */
export async function listen(t, listener) {
  const sockets = new Set();
  listener.on("connection", (socket) => sockets.add(socket.on("error", () => undefined)));
  await once(listener.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    listener.close();
    for (const socket of sockets) socket.destroy();
  });
  return listener.address().port;
}

/**
 * A relay to `server`. Each message in either direction, parsed, goes through `relay.edit`, which gives the message to
 * pass on, or else "drop" to lose it, "cut" to end that connection, or "mute" to leave it open but silent for good.
 */
export async function startRelay(t, server) {
  const http = createServer(({ url, headers }, response) => {
    get(server.url + url, { headers }, (answer) => answer.pipe(response.writeHead(answer.statusCode))).on("error", () => response.destroy());
  });
  const sockets = new WebSocketServer({ server: http, verifyClient: () => !relay.down });
  sockets.on("connection", (near, { url }) => {
    const far = new WebSocket(server.url.replace("http", "ws") + url).on("error", () => undefined);
    let stopped = false;
    const forward = (to) => (data) => {
      if (stopped) return;
      const message = JSON.parse(data);
      if (to === far) relay.requests.push(message);
      const fate = relay.edit(message);
      stopped = fate === "cut" || fate === "mute";
      if (fate === "cut") near.terminate();
      else if (typeof fate !== "string") to.send(JSON.stringify(fate));
    };
    near.pause();
    near.on("message", forward(far)).on("close", () => far.terminate());
    far.on("open", () => near.resume()).on("message", forward(near));
    far.on("close", () => stopped || near.terminate());
  });

  const relay = {
    /** All that the console has sent. */
    requests: [],
    /** While true, new connections are refused. */
    down: false,
    edit: (message) => message,
    /** Applies `fate` to the next message whose JSON matches. With `down`, it then refuses connections. */
    spoil(pattern, fate, { down = false } = {}) {
      const usual = relay.edit;
      relay.edit = (message) => {
        if (!pattern.test(JSON.stringify(message))) return usual(message);
        Object.assign(relay, { edit: usual, down });
        return fate;
      };
    },
  };
  relay.url = `http://127.0.0.1:${await listen(t, http)}`;
  return relay;
}
