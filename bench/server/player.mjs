// A light client for the benchmarks that need more than random moves. An unexpected error ends the run.
import assert from "node:assert/strict";
import { once } from "node:events";

import WebSocket from "ws";

import { BLOCKADE } from "../../tests/support/game.mjs";
import { http } from "../../tests/support/http.mjs";

export const keyOf = (name) => `the key of the player ${name}`;

/** The body of one of a player's own routes. */
export async function fetchAs(server, name, route) {
  const headers = { "Kono-Player": keyOf(name) };
  const { status, text } = await http(server, `/api/me/${route}`, { headers });
  assert.equal(status, 200, text);
  return text;
}

export class Player {
  id = null;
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
    if (this.#waiting?.matches(message)) {
      this.#waiting.resolve(message);
      this.#waiting = null;
    } else if (message.type === "error") {
      throw new Error(message.message);
    }
  }

  /** Sends a request, and gives the first message that matches. */
  ask(request, matches) {
    this.#socket.send(JSON.stringify(request));
    return new Promise((resolve) => (this.#waiting = { matches, resolve }));
  }

  /** Sends a request, and gives its own answer. */
  request(request) {
    return this.ask({ ...request, id: 1 }, ({ id, type }) => id === 1 && type !== "error");
  }

  /** Spares this process the messages that nobody will look at. */
  stopParsing() {
    this.#socket.removeAllListeners("message");
  }

  async hello(name) {
    this.id = (await this.request({ type: "hello", key: keyOf(name), name })).player;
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

/** A new club whose members all follow it, with an event on these terms. "Member 0" organises. */
export async function gatherClub(port, size, terms) {
  const members = await times(size, () => Player.connect(port));
  for (const [i, member] of members.entries()) await member.hello(`Member ${i}`);
  const { club, club_id } = await members[0].request({ type: "club_create", name: "Fridays" });
  await members[0].request({ type: "event_start", club, ...terms });
  let event;
  for (const member of members) ({ event } = await member.request({ type: "club_join", club }));
  return { club, club_id, event, members };
}

export async function addSpectators(port, room, count) {
  const spectators = [];
  while (spectators.length < count) {
    spectators.push(await Player.connect(port));
    await spectators.at(-1).join(room);
  }
  return spectators;
}
