// What a move made on the board becomes: a premove, a question about its risk, or a move to send.
import { signal } from "@preact/signals";
import { announce } from "../app/Announcer";
import { settings } from "../app/settings";
import { areDiagonalNeighbours, POINTS, pointsOf, positionAfter } from "../board/notation";
import type { Move, Position, Side } from "../net/protocol";
import { t } from "../text";
import type { Room } from "./room";
import { takenBackSince, type Snapshot } from "./snapshot";

/** Every step that might be legal once the opponent has moved. */
function conceivableMoves(position: Position, side: Side): Move[] {
  const own = pointsOf(position, side);
  return own.flatMap((from) =>
    POINTS.filter((to) => areDiagonalNeighbours(from, to) && !own.includes(to)).map(
      (to) => from + to,
    ),
  );
}

export class MoveInput {
  readonly premove = signal<Move | null>(null);
  /** A move that loses, held until the player confirms it. */
  readonly riskyMove = signal<Move | null>(null);

  constructor(private readonly room: Room) {}

  /** What the board should accept: legal moves on our turn, premoves otherwise. */
  choices({ state, joined }: Snapshot): readonly Move[] {
    if (this.room.mover) return state.legal;
    const [side, other] = this.room.sides.value;
    if (!side || other || state.status !== "playing") return [];
    return conceivableMoves(positionAfter(joined.start, this.room.movesShown), side);
  }

  play(move: Move, { state: { legal, risky = [] } }: Snapshot): void {
    const avoidable = risky.includes(move) && risky.length < legal.length;
    if (!this.room.mover) {
      this.premove.value = move;
      announce(t().premoveSet(move));
    } else if (avoidable && settings.value.warnOfRisk) this.riskyMove.value = move;
    else this.room.move(move);
  }

  confirm(move: Move): void {
    this.riskyMove.value = null;
    this.room.move(move);
  }

  cancelPremove(): void {
    if (this.premove.value) announce(t().premoveCancelled(this.premove.value));
    this.premove.value = null;
  }

  /** Plays the premove if its turn has come. Returns it if the game goes on without it. */
  onChange({ state: was }: Snapshot, after: Snapshot): Move | null {
    const { state } = after;
    if (was.rev === state.rev) return null;
    this.riskyMove.value = null;
    const planned = this.premove.value;
    const goesOn = was.game === state.game && state.status === "playing";
    const stillApplies = goesOn && !takenBackSince(was, state);
    if (!planned || (stillApplies && !this.room.mover)) return null;
    this.premove.value = null;
    if (!stillApplies || !state.legal.includes(planned)) return goesOn ? planned : null;
    this.play(planned, after);
    return null;
  }
}
