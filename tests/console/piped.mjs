// Runs the real `kono` on pipes, and puts a link that a test can break between it and the server.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";

import { BIN, temporaryFolder } from "../support/server.mjs";
import { waitFor, within } from "../support/wait.mjs";

/** A console that lasts no longer than the test `t`. A `script` is its whole input; otherwise `send` gives it lines. */
export function startConsole(t, args, { home = temporaryFolder(), env = {}, script, stdin = "pipe" } = {}) {
  const child = spawn(join(BIN, "kono"), args, { cwd: home, env: { HOME: home, ...env }, stdio: [stdin] });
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
 * A relay to `server`. It asks `link.fate(text)` about each thing that the server sends: "cut" ends that connection
 * in its place, and "mute" leaves the connection open but silent for good.
 */
export async function unreliableLink(t, server) {
  const link = { fate: () => undefined };
  const relay = createServer((near) => {
    const far = connect(server.port, "127.0.0.1").on("error", () => undefined);
    let muted = false;
    near.on("close", () => far.destroy()).pipe(far);
    far.on("close", () => muted || near.end());
    far.on("data", (bytes) => {
      const fate = muted ? "mute" : link.fate(bytes.toString());
      muted = fate === "mute";
      if (fate === "cut") near.destroy();
      else if (!muted) near.write(bytes);
    });
  });
  link.url = `http://127.0.0.1:${await listen(t, relay)}`;
  /** Applies `fate` once, to the next thing that matches. */
  link.spoil = (pattern, fate) => {
    link.fate = (text) => {
      if (!pattern.test(text)) return undefined;
      link.fate = () => undefined;
      return fate;
    };
  };
  return link;
}
