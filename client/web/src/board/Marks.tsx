// What is drawn along a move's path: an arrow, the trail of the last move, and the move's value.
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
const TRAIL_SHAPE = "M6 0L139 -44A46 46 0 1 1 139 44Z";
/** Far enough along that the badges of crossing moves, and of converging ones, stay apart. */
const BADGE_FRACTION = 0.69;

/** Lays a shape that points along the x axis on a move's path. */
function along(move: Move, bottom: Side): string {
  const from = spotOf(origin(move), bottom);
  const to = spotOf(target(move), bottom);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return `translate(${from.x} ${from.y}) rotate(${degrees})`;
}

export function ArrowMark({ arrow: { move, tone }, bottom }: { arrow: Arrow; bottom: Side }) {
  return (
    <path
      class={`arrow ${tone}`}
      data-move={move}
      d={ARROW_SHAPE}
      transform={along(move, bottom)}
    />
  );
}

/** The wake of the last move. It leaves no dot on the empty point, since a dot means "move here". */
export function Trail({ move, bottom }: { move: Move; bottom: Side }) {
  return <path class="last" data-move={move} d={TRAIL_SHAPE} transform={along(move, bottom)} />;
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
