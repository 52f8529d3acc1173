// The moves of a game, and the means to step through them.
import { useEffect } from "preact/hooks";
import type { Move, Position } from "../net/protocol";
import { t } from "../text";
import { IconButton } from "../ui/Icon";
import { useCentred } from "./centre";
import { moveNumber, moverAt, PASS } from "./notation";

interface Props {
  start: Position;
  moves: readonly Move[];
  /** How many of the moves the board shows. */
  ply: number;
  onStep: (ply: number) => void;
  /** Plies, counted from 1, to mark with a question mark. Each leads to the position before it. */
  mistakes?: readonly number[];
  /** The index of the first move that belongs to a side line. */
  sideLineFrom?: number;
  /** Set while the server has not confirmed the last move. */
  lastIsPending?: boolean;
}

function useSteppingKeys({ moves, ply, onStep }: Props): void {
  useEffect(() => {
    const steps: Record<string, number | undefined> = {
      ArrowLeft: Math.max(ply - 1, 0),
      ArrowRight: Math.min(ply + 1, moves.length),
      Home: 0,
      End: moves.length,
    };
    function onKeyDown(event: KeyboardEvent) {
      const next = steps[event.key];
      const typing = event.target instanceof Element && event.target.closest("input, dialog");
      if (next === undefined || typing || event.defaultPrevented || event.altKey) return;
      event.preventDefault();
      onStep(next);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [moves.length, ply, onStep]);
}

export function MoveList(props: Props) {
  const {
    start,
    moves,
    ply,
    onStep,
    mistakes = [],
    sideLineFrom = Infinity,
    lastIsPending,
  } = props;
  const isMistake = (index: number) => mistakes.includes(index + 1);
  // Before a mistake the board is about that move, and not about the one that led there.
  const current = isMistake(ply) ? ply : ply - 1;
  const list = useCentred<HTMLOListElement>(
    Math.max(current, 0),
    `${moves.length} ${mistakes.length}`,
  );
  useSteppingKeys(props);

  const stepper = (icon: "first" | "previous" | "next" | "latest", to: number) => (
    <IconButton
      icon={icon}
      label={t().steps[icon]}
      disabled={to === ply || to < 0 || to > moves.length}
      onClick={() => onStep(to)}
    />
  );

  return (
    <section class="moves" aria-label={t().moves}>
      {moves.length === 0 && <p class="muted">{t().noMovesYet}</p>}
      <ol
        ref={list}
        translate={false}
        class={lastIsPending ? "last-pending" : undefined}
        hidden={moves.length === 0}
      >
        {moves.map((move, index) => (
          <li key={index} class={moverAt(start, index)}>
            {(index === 0 || moverAt(start, index) === "black") && (
              <span class="number">{moveNumber(start, index)}</span>
            )}
            <button
              class={isMistake(index) ? "mistake" : index >= sideLineFrom ? "aside" : undefined}
              tabIndex={index === Math.max(current, 0) ? 0 : -1}
              aria-current={index === current}
              onClick={() => onStep(isMistake(index) ? index : index + 1)}
            >
              {move === PASS ? t().pass : move}
              {isMistake(index) && "?"}
            </button>
          </li>
        ))}
      </ol>
      {stepper("first", 0)}
      {stepper("previous", ply - 1)}
      {stepper("next", ply + 1)}
      {stepper("latest", moves.length)}
    </section>
  );
}
