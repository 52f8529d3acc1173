// A baseline: what a Node programmer would write in an afternoon on `ws`. It checks moves and
// keeps its games in memory, and does nothing else.
import { randomBytes } from "node:crypto";

import { WebSocketServer } from "ws";

// The board is its own notation, so a diagonal step is 5 or 7 characters, and "/" marks the edge.
const START = "wwwww/w...w/...../b...b/bbbbb";
const GOAL = { b: [0, 1, 2, 3, 4, 6, 10], w: [18, 22, 24, 25, 26, 27, 28] };
const SIDE = { b: "black", w: "white" };
const MAX_PLIES = 1000;

const nameOf = (index) => "abcde"[index % 6] + (5 - Math.floor(index / 6));
const indexOf = (name) => (5 - name[1]) * 6 + "abcde".indexOf(name[0]);
const STEPS = [...START].map((_, from) =>
  [from - 7, from - 5, from + 5, from + 7]
    .filter((to) => to >= 0 && to < START.length)
    .map((to) => [to, nameOf(from) + nameOf(to)]),
);

const rooms = new Map();

function legalMoves({ board, turn }) {
  const moves = [];
  for (let from = 0; from < board.length; from++) {
    if (board[from] !== turn) continue;
    for (const [to, move] of STEPS[from]) if (board[to] === ".") moves.push(move);
  }
  return moves;
}

function resultOf({ board, ply }) {
  const hasWon = (side) =>
    GOAL[side].every((i) => board[i] !== ".") && GOAL[side].some((i) => board[i] === side);
  const winner = ["b", "w"].find(hasWon);
  if (winner) return { winner: SIDE[winner], reason: "goal" };
  return ply >= MAX_PLIES ? { winner: null, reason: "move_limit" } : null;
}

function broadcast(room) {
  const { seats } = room;
  room.result = resultOf(room);
  const playing = seats.w && !room.result;
  room.legal = playing ? legalMoves(room) : [];
  const player = (side) => (seats[side] ? { name: seats[side].name, online: true } : null);
  const text = JSON.stringify({
    type: "state",
    room: room.code,
    game: `${room.code}-${room.games}`,
    rev: ++room.rev,
    status: playing ? "playing" : room.result ? "over" : "waiting",
    variant: "standard",
    position: `${room.board.join("")} ${room.turn}`,
    ply: room.ply,
    last: room.last,
    legal: room.legal,
    players: { black: player("b"), white: player("w") },
    spectators: 0,
    clock: null,
    offer: null,
    result: room.result,
  });
  seats.b.send(text);
  seats.w?.send(text);
  if (playing && room.legal.length === 0) endTurn(room, "pass");
}

function endTurn(room, move) {
  room.last = move;
  room.turn = room.turn === "b" ? "w" : "b";
  room.ply++;
  broadcast(room);
}

function startGame(room) {
  Object.assign(room, { board: [...START], turn: "b", ply: 0, last: null, rematches: 0 });
  room.games++;
}

function seat(socket, room, side) {
  Object.assign(socket, { room, side });
  room.seats[side] = socket;
  socket.send(JSON.stringify({ type: "joined", room: room.code, side: SIDE[side] }));
}

function openRoom() {
  const room = { code: randomBytes(4).toString("hex"), seats: {}, rev: 0, games: 0 };
  rooms.set(room.code, room);
  startGame(room);
  return room;
}

function rematch(room) {
  const { b, w } = room.seats;
  startGame(room);
  seat(w, room, "b");
  seat(b, room, "w");
  broadcast(room);
}

function handle(socket, request) {
  const { room } = socket;
  if (request.type === "create" || request.type === "join") {
    socket.name = request.name;
    if (request.type === "create") seat(socket, openRoom(), "b");
    else seat(socket, rooms.get(request.room), "w");
    broadcast(socket.room);
  } else if (request.type === "rematch" && room.result) {
    if (++room.rematches === 2) rematch(room);
  } else if (
    socket.side === room.turn &&
    request.rev === room.rev &&
    room.legal.includes(request.move)
  ) {
    room.board[indexOf(request.move)] = ".";
    room.board[indexOf(request.move.slice(2))] = room.turn;
    endTurn(room, request.move);
  } else {
    socket.send(
      JSON.stringify({ type: "error", code: "illegal_move", message: "That move is not legal." }),
    );
  }
}

const server = new WebSocketServer({ host: "127.0.0.1", port: 0, maxPayload: 4096 });
server.on("listening", () => console.log(`listening on http://127.0.0.1:${server.address().port}`));
server.on("connection", (socket) => {
  socket.on("error", () => socket.terminate());
  socket.on("message", (data) => handle(socket, JSON.parse(data)));
});
