// Where things lie in the board's SVG, seen from either side.
import type { Side } from "../net/protocol";
import { fileOf, pointAt, rankOf, SIZE, type Point } from "./notation";

export const EXTENT = 600;
export const STEP = 108;
export const MARGIN = (EXTENT - STEP * (SIZE - 1)) / 2;
export const STONE_RADIUS = 39;

export interface Spot {
  x: number;
  y: number;
}

export const LINES = Array.from({ length: SIZE }, (_, index) => index);

const mirrored = (index: number) => SIZE - 1 - index;

export function spotOf(point: Point, bottom: Side): Spot {
  const [column, row] =
    bottom === "black"
      ? [fileOf(point), mirrored(rankOf(point))]
      : [mirrored(fileOf(point)), rankOf(point)];
  return { x: MARGIN + column * STEP, y: MARGIN + row * STEP };
}

/** Columns and rows count from the top left of the screen. */
export function pointInCell(column: number, row: number, bottom: Side): Point {
  return bottom === "black" ? pointAt(column, mirrored(row)) : pointAt(mirrored(column), row);
}

export function pointNear({ x, y }: Spot, bottom: Side): Point | undefined {
  const column = Math.round((x - MARGIN) / STEP);
  const row = Math.round((y - MARGIN) / STEP);
  const onBoard = LINES.includes(column) && LINES.includes(row);
  return onBoard ? pointInCell(column, row, bottom) : undefined;
}

export function between(from: Spot, to: Spot, fraction: number): Spot {
  return { x: from.x + (to.x - from.x) * fraction, y: from.y + (to.y - from.y) * fraction };
}

export function pathThrough(spots: readonly Spot[]): string {
  return `M${spots.map(({ x, y }) => `${x} ${y}`).join("L")}`;
}
