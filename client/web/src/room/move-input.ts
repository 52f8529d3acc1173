// A player's moves before the server has them: planned ahead, held for a second thought, or sent.
import { signal } from "@preact/signals";
import { settings } from "../app/settings";
import { areDiagonalNeighbours, POINTS, pointsOf, positionAfter } from "../board/notation";
import type { Move, MoveRequest, Position, Side } from "../net/protocol";
import { onlyMovesBetween, turnOf, type Snapshot } from "./snapshot";

export const MOVE_ID = "move";

interface Seated {
  snapshot(): Snapshot | null;
  /** The sides that this device plays. */
  sides(): readonly Side[];
  send(side: Side, request: MoveRequest): void;
}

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
  /** Shown on the board already, and sent again after a drop until the server answers. */
  readonly sent = signal<{ side: Side; request: MoveRequest; at: number } | null>(null);
  readonly premove = signal<Move | null>(null);
  /** A risky move that waits for the player to insist. */
  readonly riskyMove = signal<Move | null>(null);

  constructor(private readonly seated: Seated) {}

  /** The game as the player sees it, with a move that is still on its way. */
  movesShown(snapshot: Snapshot): readonly Move[] {
    return this.sent.value ? [...snapshot.moves, this.sent.value.request.move] : snapshot.moves;
  }

  /** What the board should accept: legal moves on our turn, premoves otherwise. */
  choices(snapshot: Snapshot): readonly Move[] {
    if (this.mover(snapshot)) return snapshot.state.legal;
    const [side, other] = this.seated.sides();
    if (!side || other || snapshot.state.status !== "playing") return [];
    return conceivableMoves(positionAfter(snapshot.joined.start, this.movesShown(snapshot)), side);
  }

  play(move: Move): void {
    const snapshot = this.seated.snapshot();
    if (!snapshot) return;
    const { legal, risky = [] } = snapshot.state;
    const avoidable = risky.includes(move) && risky.length < legal.length;
    if (!this.mover(snapshot)) this.premove.value = move;
    else if (avoidable && settings.value.warnOfRisk) this.riskyMove.value = move;
    else this.submit(move);
  }

  submit(move: Move): void {
    this.riskyMove.value = null;
    const snapshot = this.seated.snapshot();
    const side = snapshot && this.mover(snapshot);
    if (!side) return;
    const at = Date.now();
    const think_ms = Math.max(at - snapshot.turnBeganAt, 0);
    const request = { type: "move", id: MOVE_ID, move, rev: snapshot.state.rev, think_ms } as const;
    this.sent.value = { side, request, at };
    this.resend();
  }

  /** Safe at any time: `rev` makes a second copy stale. */
  resend(): void {
    if (this.sent.value) this.seated.send(this.sent.value.side, this.sent.value.request);
  }

  rollBack(): void {
    this.sent.value = this.premove.value = null;
  }

  follow(before: Snapshot, after: Snapshot): void {
    if (before.state.rev === after.state.rev) return;
    this.sent.value = this.riskyMove.value = null;
    const planned = this.premove.value;
    if (!onlyMovesBetween(before.state, after.state) || after.state.status !== "playing") {
      this.premove.value = null;
    } else if (planned && this.mover(after)) {
      this.premove.value = null;
      if (after.state.legal.includes(planned)) this.play(planned);
    }
  }

  private mover(snapshot: Snapshot): Side | null {
    const turn = turnOf(snapshot);
    return turn && !this.sent.value && this.seated.sides().includes(turn) ? turn : null;
  }
}
