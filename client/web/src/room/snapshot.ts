// A room as the server last described it: one immutable value, and what can be read from it.
import { positionAfter, sideToMove } from "../board/notation";
import type { JoinedMessage, Move, Players, Side, StateMessage, Status } from "../net/protocol";

export interface Snapshot {
  joined: JoinedMessage;
  state: StateMessage;
  moves: readonly Move[];
  /** When `state` arrived. Wall-clock time, which unlike the monotonic clock runs during sleep. */
  receivedAt: number;
  /** When this `rev` first arrived. */
  turnBeganAt: number;
}

/**
 * `joined` is the message that came just before this state, if one did.
 * Null if the known moves do not lead to this state, which means that some were missed.
 */
export function advance(
  before: Snapshot | null,
  state: StateMessage,
  joined: JoinedMessage | null,
  now: number,
): Snapshot | null {
  const known = joined ? { joined, moves: joined.moves } : before;
  if (!known) return null;
  const moves =
    state.last !== null && state.ply > known.moves.length
      ? [...known.moves, state.last]
      : known.moves.slice(0, state.ply);
  const complete =
    moves.length === state.ply && positionAfter(known.joined.start, moves) === state.position;
  if (!joined && (!complete || state.game !== before?.state.game)) return null;
  const turnBeganAt = before?.state.rev === state.rev ? before.turnBeganAt : now;
  return { joined: known.joined, state, moves, receivedAt: now, turnBeganAt };
}

/** Once a game has started, its end puts `rev` one further ahead of `ply`, and a takeback more. */
export function takenBackSince(
  then: Pick<StateMessage, "game" | "rev" | "ply">,
  now: StateMessage,
): boolean {
  return then.game === now.game && now.rev - then.rev > now.ply - then.ply + 1;
}

export function isCancelledInvite(room: { status: Status; players: Players }): boolean {
  return room.status === "over" && !(room.players.black && room.players.white);
}

export function turnOf({ state }: Snapshot): Side | null {
  return state.status === "playing" ? sideToMove(state.position) : null;
}

export function timeLeft({ state, receivedAt }: Snapshot, side: Side, now: number): number {
  if (!state.clock) return Infinity;
  const spent = state.clock.running === side ? Math.max(now - receivedAt, 0) : 0;
  return Math.max(state.clock[`${side}_ms`] - spent, 0);
}
