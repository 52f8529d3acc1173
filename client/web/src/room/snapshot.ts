// A room as last heard of: one immutable value, and what can be read from it.
import { sideToMove } from "../board/notation";
import type { JoinedMessage, Move, Side, StateMessage } from "../net/protocol";

export interface Snapshot {
  joined: JoinedMessage;
  state: StateMessage;
  moves: readonly Move[];
  /** When `state` arrived. Wall-clock time, which unlike the monotonic clock runs during sleep. */
  receivedAt: number;
  /** When this `rev` first arrived. */
  turnBeganAt: number;
}

/** `joined` is the message that came just before this state, if one did. */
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
  const turnBeganAt = before?.state.rev === state.rev ? before.turnBeganAt : now;
  return { joined: known.joined, state, moves, receivedAt: now, turnBeganAt };
}

/** False if between the two there was a takeback, an ending or a new game. */
export function onlyMovesBetween(before: StateMessage, after: StateMessage): boolean {
  return before.game === after.game && after.rev - before.rev === after.ply - before.ply;
}

export function turnOf({ state }: Snapshot): Side | null {
  return state.status === "playing" ? sideToMove(state.position) : null;
}

export function timeLeft({ state, receivedAt }: Snapshot, side: Side, now: number): number {
  if (!state.clock) return Infinity;
  const spent = state.clock.running === side ? Math.max(now - receivedAt, 0) : 0;
  return Math.max(state.clock[`${side}_ms`] - spent, 0);
}
