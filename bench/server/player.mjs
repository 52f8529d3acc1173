// A light client for the benchmarks that need more than random moves. Any error ends the run.
import { once } from "node:events";

import WebSocket from "ws";

import { BLOCKADE } from "../../tests/support/game.mjs";

export class Player {
  state = null;
  #socket;
  #waiting = null;

  static async connect(port) {
    const player = new Player();
    player.#socket = new WebSocket(`ws://127.0.0.1:${port}/ws`);
    player.#socket.on("message", (data) => player.#receive(JSON.parse(data)));
    await once(player.#socket, "open");
    return player;
  }

  #receive(message) {
    if (message.type === "error") throw new Error(message.message);
    if (message.type === "state") this.state = message;
    if (!this.#waiting?.matches(message)) return;
    this.#waiting.resolve(message);
    this.#waiting = null;
  }

  /** Sends a request, and gives the first message that matches. */
  ask(request, matches) {
    this.#socket.send(JSON.stringify(request));
    return new Promise((resolve) => (this.#waiting = { matches, resolve }));
  }

  hello(key) {
    return this.ask({ type: "hello", key }, ({ type }) => type === "me");
  }

  async create(fields) {
    const request = { type: "create", name: "Ana", side: "black", ...fields };
    return (await this.ask(request, ({ type }) => type === "joined")).room;
  }

  join(room) {
    return this.ask(
      { type: "join", name: "Ben", room },
      (state) => state.position && state.room === room,
    );
  }

  move(move) {
    return this.ask({ type: "move", move }, ({ last }) => last === move);
  }

  close() {
    this.#socket.close();
    return once(this.#socket, "close");
  }
}

export const times = (count, action) => Promise.all(Array.from({ length: count }, action));

export const connectPair = (port) => times(2, () => Player.connect(port));

export async function startGame([black, white], fields) {
  const room = await black.create(fields);
  await white.join(room);
  return room;
}

/** Plays moves separated by spaces, starting with black's. */
export async function play(pair, moves = BLOCKADE) {
  for (const [ply, move] of moves.split(" ").entries()) await pair[ply % 2].move(move);
}

export async function addSpectators(port, room, count) {
  const spectators = [];
  while (spectators.length < count) {
    spectators.push(await Player.connect(port));
    await spectators.at(-1).join(room);
  }
  return spectators;
}
