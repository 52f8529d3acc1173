// A complete Kono client. It joins a game, plays random moves, and survives a lost connection.
//
//   node random-player.mjs INVITE_LINK
import { randomBytes, randomInt } from "node:crypto";

import WebSocket from "ws";

const [base, room] = process.argv[2].split("/r/");
// The same key always gives the same seat, so every connection can start with the same request.
const join = { type: "join", room, name: "Random", key: randomBytes(16).toString("hex") };

function connect() {
  const socket = new WebSocket(`${base.replace(/^http/, "ws")}/ws?room=${room}`);
  const send = (request) => socket.send(JSON.stringify(request));
  let side;
  let answered;

  function play({ rev, position, legal, result }) {
    if (result) {
      console.log(`${result.winner ?? "nobody"} wins: ${result.reason}`);
      process.exit(0);
    }
    const turn = position.endsWith("b") ? "black" : "white";
    // An offer or a spectator brings a new state with the same rev.
    if (turn !== side || legal.length === 0 || rev === answered) return;
    answered = rev;
    send({ type: "move", move: legal[randomInt(legal.length)], rev });
  }

  function refused({ code, message }) {
    // A stale move needs nothing: the newer state has come already.
    if (code === "stale") return;
    console.error(message);
    if (code === "unavailable" || code === "rate_limited") socket.close();
    else process.exit(1);
  }

  socket.on("open", () => send(join));
  socket.on("message", (data) => {
    const message = JSON.parse(data);
    if (message.type === "joined") side = message.side;
    if (message.type === "state") play(message);
    if (message.type === "error") refused(message);
  });
  socket.on("error", (error) => console.error(`${error.message}; trying again`));
  socket.on("close", () => setTimeout(connect, 1000));
}

connect();
