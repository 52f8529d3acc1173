// Reading positions and moves. This is geometry only: what is legal is the server's to say.
import type { Move, Position, Result, Side } from "../net/protocol";

/** "a1" to "e5". */
export type Point = string;

export const SIZE = 5;
export const FILES = "abcde";
export const SIDES = ["black", "white"] as const;
export const START: Position = "wwwww/w...w/...../b...b/bbbbb b";
export const PASS: Move = "pass";

/** In order along each goal's outline. */
export const GOALS: Record<Side, readonly Point[]> = {
  black: ["a4", "a5", "b5", "c5", "d5", "e5", "e4"],
  white: ["a2", "a1", "b1", "c1", "d1", "e1", "e2"],
};

export const fileOf = (point: Point): number => FILES.indexOf(point.charAt(0));
export const rankOf = (point: Point): number => Number(point.charAt(1)) - 1;
export const origin = (move: Move): Point => move.slice(0, 2);
export const target = (move: Move): Point => move.slice(2);
export const opponent = (side: Side): Side => (side === "black" ? "white" : "black");

export function pointAt(file: number, rank: number): Point {
  return `${FILES.charAt(file)}${rank + 1}`;
}

export const POINTS: readonly Point[] = Array.from({ length: SIZE * SIZE }, (_, index) =>
  pointAt(index % SIZE, Math.floor(index / SIZE)),
);

function offsetOf(point: Point): number {
  return (SIZE - 1 - rankOf(point)) * (SIZE + 1) + fileOf(point);
}

export function stoneAt(position: Position, point: Point): Side | undefined {
  const letter = position.charAt(offsetOf(point));
  return SIDES.find((side) => side.startsWith(letter));
}

export function pointsOf(position: Position, side: Side): Point[] {
  return POINTS.filter((point) => stoneAt(position, point) === side);
}

/** Whether a game with this start begins anywhere but in the usual position. */
export function isSetUp(start: Position | undefined): start is Position {
  return start !== undefined && start !== START;
}

export function sideToMove(position: Position): Side {
  return position.endsWith("b") ? "black" : "white";
}

export function withSideToMove(position: Position, side: Side): Position {
  return position.slice(0, -1) + side.charAt(0);
}

/** Carries a stone, and leaves the turn alone. */
export function carry(position: Position, move: Move): Position {
  const letters = position.split("");
  letters[offsetOf(target(move))] = position.charAt(offsetOf(origin(move)));
  letters[offsetOf(origin(move))] = ".";
  return letters.join("");
}

export function positionAfter(start: Position, moves: readonly Move[]): Position {
  return moves.reduce(
    (position, move) =>
      withSideToMove(
        move === PASS ? position : carry(position, move),
        opponent(sideToMove(position)),
      ),
    start,
  );
}

/** Who makes the ply of this index, counted from 0. */
export function moverAt(start: Position, index: number): Side {
  return index % 2 === 0 ? sideToMove(start) : opponent(sideToMove(start));
}

/** The number that a record prints before the ply of this index. */
export function moveNumber(start: Position, index: number): number {
  return Math.floor((index + (sideToMove(start) === "white" ? 1 : 0)) / 2) + 1;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(fileOf(a) - fileOf(b), rankOf(a) - rankOf(b));
}

export function areDiagonalNeighbours(a: Point, b: Point): boolean {
  return Math.abs(fileOf(a) - fileOf(b)) === 1 && Math.abs(rankOf(a) - rankOf(b)) === 1;
}

/** The side whose goal to mark, if the game ended on the board. */
export function filledGoal(result: Result | null | undefined): Side | null {
  return result?.reason === "goal" || result?.reason === "blockade" ? result.winner : null;
}
