// A WebSocket client for tests. It holds all that it sends and receives to the schema.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";

import WebSocket from "ws";

import { assertMessage } from "./schema.mjs";
import { waitFor, within } from "./wait.mjs";

export class Client extends EventEmitter {
  /** The latest `joined` and `state`, whether or not a test has taken them. */
  joined = null;
  state = null;
  /** Every message so far, as it was sent. */
  transcript = [];
  closeCode = null;
  #inbox = [];
  #lastId = 0;

  constructor(socket) {
    super();
    this.setMaxListeners(0); // One for each request that is waiting.
    this.socket = socket;
    // A failed assertion here is an uncaught exception, which fails the running test.
    socket.on("message", (data, isBinary) => {
      const text = data.toString();
      const message = JSON.parse(text);
      assert.ok(!isBinary, "The server sent a binary message");
      assertMessage("ServerMessage", message);
      if (message.type === "joined") this.joined = message;
      if (message.type === "state") this.state = message;
      this.transcript.push(text);
      this.#inbox.push(message);
      this.emit("change");
    });
    // Every error is followed by a close, which is what tests look at.
    socket.on("error", () => undefined);
    socket.on("close", (code) => {
      this.closeCode = code;
      this.emit("change");
    });
  }

  send(message) {
    assertMessage("ClientMessage", message);
    this.sendUnchecked(message);
  }

  /** Sends text as it is, or anything else as JSON. */
  sendUnchecked(message) {
    this.socket.send(typeof message === "string" ? message : JSON.stringify(message));
  }

  #wait(check, what, patienceMs) {
    const describe = () =>
      `${what}. The last messages were:\n${this.transcript.slice(-3).join("\n")}`;
    const checkWhileOpen = () => {
      const result = check();
      if (!result && this.closeCode)
        assert.fail(`Closed with ${this.closeCode} while waiting for ${describe()}`);
      return result;
    };
    return waitFor(this, checkWhileOpen, describe, patienceMs);
  }

  /** Takes the oldest message. With a `type`, passes over other messages, but never over an error. */
  next(type, matches = () => true, patienceMs = undefined) {
    const check = () => {
      while (this.#inbox.length > 0) {
        const message = this.#inbox.shift();
        if ((type ?? message.type) === message.type && matches(message)) return message;
        assert.notEqual(message.type, "error", `Expected ${type}, got ${JSON.stringify(message)}`);
      }
      return null;
    };
    return this.#wait(check, `${type ?? "a message"} ${matches}`, patienceMs);
  }

  /** The latest state as soon as it matches. Takes the messages up to it. */
  until(matches, patienceMs) {
    const check = () => {
      const upToLatest = this.#inbox.splice(0, this.#inbox.lastIndexOf(this.state) + 1);
      const error = [...upToLatest, ...this.#inbox].find(({ type }) => type === "error");
      assert.ok(!error, `Expected a state, got ${JSON.stringify(error)}`);
      return this.state && matches(this.state) && this.state;
    };
    return this.#wait(check, `a state where ${matches}`, patienceMs);
  }

  /** Takes all that the server sent before it saw this call. An empty list proves silence. */
  async drain() {
    const id = `drain-${++this.#lastId}`;
    this.send({ type: "ping", id });
    await this.#wait(() => this.#inbox.some((message) => message.id === id), "a pong");
    const messages = this.#inbox.splice(
      0,
      this.#inbox.findIndex((message) => message.id === id) + 1,
    );
    assert.equal(messages.pop().type, "pong");
    return messages;
  }

  /** Sends a request with a fresh id, and takes only the answer that echoes it. */
  request(message, { checked = true } = {}) {
    const id = `request-${++this.#lastId}`;
    if (checked) this.send({ ...message, id });
    else this.sendUnchecked({ ...message, id });
    const check = () => {
      const index = this.#inbox.findIndex((answer) => answer.id === id);
      return index >= 0 && this.#inbox.splice(index, 1)[0];
    };
    return this.#wait(check, `the answer to ${JSON.stringify(message)}`);
  }

  /** Asserts that the request, which need not fit the schema, is refused with `code`. */
  async refused(message, code) {
    const answer = await this.request(message, { checked: false });
    assert.equal(
      answer.code,
      code,
      `${JSON.stringify(message)} was answered by ${JSON.stringify(answer)}`,
    );
    return answer;
  }

  async #enter(request) {
    const joined = await this.request(request);
    assert.equal(joined.type, "joined", JSON.stringify(joined));
    await this.next("state", ({ room }) => room === joined.room);
    return joined;
  }

  /** Both give `joined`, once the first state has come too. */
  create(fields = {}) {
    return this.#enter({ type: "create", name: "Ana", side: "black", ...fields });
  }

  join(room, fields = {}) {
    return this.#enter({ type: "join", room, ...fields });
  }

  /** Answers the latest state with a request, and gives the first state with a higher `rev`. */
  act(type, fields = {}) {
    const { rev } = this.state;
    this.send({ type, rev, ...fields });
    return this.next("state", (state) => state.rev > rev);
  }

  move(move, fields = {}) {
    return this.act("move", { move, ...fields });
  }

  /** The close code, once the connection has ended. */
  closed(patienceMs) {
    return waitFor(this, () => this.closeCode, "the connection to close", patienceMs);
  }

  close() {
    this.socket.close(1000);
    return this.closed();
  }

  /** Ends the connection without a goodbye. */
  drop() {
    this.socket.terminate();
    return this.closed();
  }
}

/** Connects to a server or a base URL. Options other than `path` are those of `ws`. */
export async function connect(server, { path = "/ws", ...options } = {}) {
  const socket = new WebSocket(`${(server.url ?? server).replace(/^http/, "ws")}${path}`, options);
  const client = new Client(socket);
  await within(once(socket, "open"), "the WebSocket to open");
  return client;
}
