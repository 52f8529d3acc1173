// A game's mistakes: whose each was, and what it changed.
import { useCentred } from "../board/centre";
import { moveNumber } from "../board/notation";
import { StoneDot } from "../board/PlayerBar";
import type { Position, Review } from "../net/protocol";
import { changeOf, words } from "./words";

interface Props {
  start: Position;
  review: Review;
  /** How many of the game's moves the board shows. */
  ply: number;
  onStep: (ply: number) => void;
}

export function TurningPoints({ start, review: { mistakes, decided_at }, ply, onStep }: Props) {
  const reached = mistakes.filter((mistake) => mistake.ply <= ply + 1).length;
  const list = useCentred<HTMLElement>(Math.max(reached - 1, 0), mistakes.length);
  if (mistakes.length === 0) return <p class="panel-note no-mistakes">{words().noMistakes}</p>;
  return (
    <section ref={list} class="turning-points" aria-label={words().turningPoints}>
      {mistakes.map((mistake) => (
        <button
          key={mistake.ply}
          class={mistake.ply === decided_at ? "deciding" : undefined}
          aria-current={mistake.ply === ply + 1}
          onClick={() => onStep(mistake.ply - 1)}
        >
          <StoneDot side={mistake.side} />
          <strong>{moveNumber(start, mistake.ply - 1)}.</strong>{" "}
          {words().changes[changeOf(mistake)]}
        </button>
      ))}
    </section>
  );
}
