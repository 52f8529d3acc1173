// Short ways to reach a point in a game, and the positions that tests share.
import { connect } from "./client.mjs";

export const START = "wwwww/w...w/...../b...b/bbbbb b";
/** From the start, White wins by blockade. */
export const BLOCKADE = "b1c2 a4b3 a2b1 b3a2";
/** From the start, back to the start. */
export const SHUFFLE = "a1b2 a5b4 b2a1 b4a5";

/** A new connection in `room`. */
export async function enter(server, room, fields, options) {
  const client = await connect(server, options);
  await client.join(room, fields);
  return client;
}

/** Two seated players, Ana with black and Ben with white. `fields` go to `create`. */
export async function startGame(server, fields, options) {
  const black = await connect(server, options);
  const { room } = await black.create(fields);
  const white = await enter(server, room, { name: "Ben" }, options);
  await black.until(({ status }) => status === "playing");
  return { room, black, white };
}

export const sideToMove = ({ position }) => (position.endsWith("b") ? "black" : "white");

/** Plays moves separated by spaces, and gives the state that both then have, past any pass. */
export async function play({ black, white }, moves) {
  for (const move of moves.split(" ")) {
    const mover = black.joined.side === sideToMove(black.state) ? black : white;
    const { rev } = await mover.move(move);
    const settled = (state) =>
      state.rev >= rev && (state.status === "over" || state.legal.length > 0);
    await Promise.all([black.until(settled), white.until(settled)]);
  }
  return black.state;
}

/** One player offers, the other accepts. Gives the state that both then have. */
export async function agree(asker, other, kind) {
  asker.send({ type: kind, accept: false });
  await other.until(({ offer }) => offer?.kind === kind);
  const { rev } = await other.act(kind, { accept: true });
  return asker.until((state) => state.rev >= rev);
}

/** Both players take their seats back on new connections. */
export async function resume(server, { room, black, white }) {
  const game = { room };
  game.black = await enter(server, room, { token: black.joined.token });
  game.white = await enter(server, room, { token: white.joined.token });
  await game.black.drain();
  return game;
}

/** A seeded source of whole numbers below a bound. */
export function seededRandom(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** A legal move that does not lose on the spot, if there is one. */
export function safeMove({ legal, risky = [] }, random) {
  const safe = legal.filter((move) => !risky.includes(move));
  const choices = safe.length > 0 ? safe : legal;
  return choices[random(choices.length)];
}
