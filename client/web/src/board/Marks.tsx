// What is drawn over the stones: arrows, and the value of a move.
import type { Move, MoveEvaluation, Side } from "../net/protocol";
import { ownMoves } from "../text";
import { between, spotOf } from "./layout";
import { origin, target } from "./notation";

export interface Arrow {
  move: Move;
  tone: "good" | "bad" | "planned";
}

/** One diagonal step long, pointing along the x axis. */
const ARROW_SHAPE = "M26 -7H104V-20L140 0L104 20V7H26Z";
/** Far enough along that the badges of crossing moves, and of converging ones, stay apart. */
const BADGE_FRACTION = 0.69;

export function ArrowMark({ arrow, bottom }: { arrow: Arrow; bottom: Side }) {
  const from = spotOf(origin(arrow.move), bottom);
  const to = spotOf(target(arrow.move), bottom);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return (
    <path
      class={`arrow ${arrow.tone}`}
      data-move={arrow.move}
      d={ARROW_SHAPE}
      transform={`translate(${from.x} ${from.y}) rotate(${degrees})`}
    />
  );
}

export function ValueMark({ evaluation, bottom }: { evaluation: MoveEvaluation; bottom: Side }) {
  const { move, value, plies } = evaluation;
  const from = spotOf(origin(move), bottom);
  const { x, y } = between(from, spotOf(target(move), bottom), BADGE_FRACTION);
  const sign = value === "win" ? "+" : "−";
  return (
    <g class={`value-mark ${value}`} transform={`translate(${x} ${y})`}>
      <path d={`M0 0L${(from.x - x) * 0.58} ${(from.y - y) * 0.58}`} />
      <circle r={19} />
      <text>{plies === null ? "=" : `${sign}${ownMoves(plies)}`}</text>
    </g>
  );
}
