// Gives stones an identity from one position to the next, so that they slide and are not redrawn.
import type { Position, Side } from "../net/protocol";
import { distance, pointsOf, SIDES, stoneAt, type Point } from "./notation";

export interface Stone {
  side: Side;
  point: Point;
}

export function stonesOf(position: Position): Stone[] {
  return SIDES.flatMap((side) => pointsOf(position, side).map((point) => ({ side, point })));
}

/** Each stone keeps its index. One that has left its point takes the nearest new one. */
export function follow(stones: readonly Stone[], position: Position): Stone[] {
  const arrivals = stonesOf(position).filter(
    ({ side, point }) => !stones.some((stone) => stone.side === side && stone.point === point),
  );
  return stones.map((stone) => {
    if (stoneAt(position, stone.point) === stone.side) return stone;
    const [nearest = stone] = arrivals
      .filter(({ side }) => side === stone.side)
      .sort((a, b) => distance(a.point, stone.point) - distance(b.point, stone.point));
    arrivals.splice(arrivals.indexOf(nearest), 1);
    return nearest;
  });
}
