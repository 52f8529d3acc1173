// The exact value over a game: Black's wins rise above the line and White's hang below it.
import { moverAt } from "../board/notation";
import type { Evaluation, Position, Review } from "../net/protocol";
import { t } from "../text";
import { words } from "./words";

const WIDTH = 340;
const HALF_HEIGHT = 44;
/** A win this many plies away is drawn at half height, and nearer ones taller. */
const DISTANT_PLIES = 40;

function height({ value, plies }: Evaluation): number {
  if (plies === null) return 0;
  const nearness = 1 - Math.min(plies / DISTANT_PLIES, 1) / 2;
  return (value === "win" ? 1 : -1) * nearness * (HALF_HEIGHT - 4);
}

interface Props {
  start: Position;
  review: Review;
  ply: number;
  onStep: (ply: number) => void;
}

export function ValueChart({ start, review: { values, mistakes }, ply, onStep }: Props) {
  const band = WIDTH / values.length;
  const forBlack = values.map(
    (value, i) => height(value) * (moverAt(start, i) === "black" ? 1 : -1),
  );
  const area = (clamp: (a: number, b: number) => number) =>
    `M0 0${forBlack.map((y) => `V${-clamp(y, 0)}h${band}`).join("")}V0Z`;

  return (
    <svg
      class="chart"
      viewBox={`0 ${-HALF_HEIGHT} ${WIDTH} ${2 * HALF_HEIGHT}`}
      role="img"
      aria-label={words().chart}
      onClick={(event) => {
        const { left, width } = event.currentTarget.getBoundingClientRect();
        const index = Math.floor(((event.clientX - left) / width) * values.length);
        onStep(Math.max(Math.min(index, values.length - 1), 0));
      }}
    >
      <text x={6} y={-HALF_HEIGHT + 14}>
        {t().wins(t().sides.black)}
      </text>
      <text x={6} y={HALF_HEIGHT - 7}>
        {t().wins(t().sides.white)}
      </text>
      <path class="black" d={area(Math.max)} />
      <path class="white" d={area(Math.min)} />
      <path class="axis" d={`M0 0H${WIDTH}`} />
      <path class="cursor" d={`M${(ply + 0.5) * band} ${-HALF_HEIGHT}v${2 * HALF_HEIGHT}`} />
      {mistakes.map((mistake) => (
        <circle key={mistake.ply} cx={mistake.ply * band} cy={0} r={4} />
      ))}
    </svg>
  );
}
