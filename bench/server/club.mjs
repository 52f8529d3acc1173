// A club of 64 plays an event until it is killed. Every member follows all the boards, and like the
// page fetches the cross-table after each change. The first games are resigned at once, to fill it.
//
//   node club.mjs PORT QUICK_GAMES
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { get } from "node:http";
import { setTimeout as pause } from "node:timers/promises";

import WebSocket from "ws";

import { safeMove, seededRandom, sideToMove } from "../../tests/support/game.mjs";

const MEMBERS = 64;
const THINK_MS = 1000;
/** Of an average game, so that one ends about every second. */
const PLIES = 32;

const [port, quickGames] = process.argv.slice(2).map(Number);
const random = seededRandom(1);
let resigned = 0;

/** Emits "answer", or else a message's type. The club's messages are not parsed, to spare this core. */
class Member extends EventEmitter {
  key = randomBytes(16).toString("hex");
  #socket = new WebSocket(`ws://127.0.0.1:${port}/ws`);

  async greet(name) {
    this.#socket.on("message", (data) => {
      const [, type] = /"type":"(\w+)"/.exec(data.subarray(0, 32));
      if (type === "error") throw new Error(data);
      if (data.subarray(-8).includes('"id":1}')) this.emit("answer", JSON.parse(data));
      else this.emit(type, type.startsWith("club") ? null : JSON.parse(data));
    });
    await once(this.#socket, "open");
    await this.ask({ type: "hello", key: this.key, name });
    return this;
  }

  send(message) {
    this.#socket.send(JSON.stringify(message));
  }

  async ask(message) {
    this.send({ ...message, id: 1 });
    return (await once(this, "answer"))[0];
  }
}

async function takeTurn(member, state) {
  if (resigned < quickGames) {
    member.send({ type: "resign" });
    if (++resigned === quickGames) console.log("ready");
    return;
  }
  await pause(random(2 * THINK_MS));
  const move = safeMove(state, random);
  member.send(random(PLIES) === 0 ? { type: "resign" } : { type: "move", move });
}

function playEvent(member, club) {
  const getReady = () => member.send({ type: "ready", club, ready: true });
  let side;
  let answered;
  member.on("paired", ({ room }) => member.send({ type: "join", room }));
  member.on("joined", (joined) => (side = joined.side));
  member.on("state", (state) => {
    const seen = `${state.room} ${state.rev}`;
    if (seen === answered) return;
    answered = seen;
    if (state.result) getReady();
    else if (sideToMove(state) === side && state.legal.length > 0) void takeTurn(member, state);
  });
  getReady();
}

function followTable(member, event) {
  const options = { port, path: `/api/events/${event}`, headers: { "Kono-Player": member.key } };
  member.on("club", () => {
    if (resigned < quickGames) return;
    get({ host: "127.0.0.1", ...options }, (answer) =>
      assert.equal(answer.resume().statusCode, 200),
    );
  });
}

const members = [];
while (members.length < MEMBERS) members.push(await new Member().greet(`Member ${members.length}`));
const { club } = await members[0].ask({ type: "club_create", name: "Fridays" });
await members[0].ask({ type: "event_start", club });
for (const member of members)
  followTable(member, (await member.ask({ type: "club_join", club })).event.id);
for (const member of members) playEvent(member, club);
