// Where choices mattered: a bar for each ply, as tall as the share of its moves that were not safe.
// A mistake's bar stands on red.
import { moverAt } from "../board/notation";
import type { Position, Review } from "../net/protocol";
import { words } from "./words";

interface Props {
  start: Position;
  review: Review;
  ply: number;
  onStep: (ply: number) => void;
}

export function ChoiceChart({ start, review: { choices, mistakes }, ply, onStep }: Props) {
  // The last place is that of the final position, which has no choice.
  const places = choices.length + 1;
  return (
    <div
      class="chart"
      role="img"
      aria-label={words().chart}
      onClick={(event) => {
        const { left, width } = event.currentTarget.getBoundingClientRect();
        const index = Math.floor(((event.clientX - left) / width) * places);
        onStep(Math.max(Math.min(index, places - 1), 0));
      }}
    >
      <small>{words().chart}</small>
      <svg viewBox={`0 0 ${places} 1`} preserveAspectRatio="none">
        {mistakes.map((mistake) => (
          <rect key={mistake.ply} class="mistake" x={mistake.ply - 1} width={1} height={1} />
        ))}
        {choices.map(
          ({ safe, legal }, index) =>
            safe < legal && (
              <rect
                key={index}
                class={moverAt(start, index)}
                x={index + 0.1}
                y={safe / legal}
                width={0.8}
                height={1}
              />
            ),
        )}
        <path class="cursor" d={`M${ply + 0.5} 0v1`} />
      </svg>
    </div>
  );
}
