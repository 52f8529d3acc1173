// Looking for the right move in a position, and seeing a wrong one punished. The table judges both.
import { useEffect, useState } from "preact/hooks";
import type { Arrow } from "../board/Marks";
import { opponent, PASS, positionAfter, sideToMove, START } from "../board/notation";
import type { StatusProps } from "../board/Stage";
import type { Analysis, Move, MoveEvaluation, Position, Variant } from "../net/protocol";
import { useAnalysis } from "../net/queries";
import { ownMoves, t } from "../text";
import { words } from "./words";

const PAUSE_MS = 600;

export interface Task {
  position: Position;
  variant: Variant;
  /** To play out the quickest win. Otherwise, one move that keeps the win or the draw will do. */
  toTheEnd?: boolean;
}

interface Progress {
  /** The right moves so far, and the replies to them. */
  moves: readonly Move[];
  wrong?: MoveEvaluation;
  /** While it is shown: the wrong move, and best play after it. */
  punishment?: readonly Move[];
}

/** The move that is played without asking: a reply, a pass, or the next of a punishment. */
function automaticMove(task: Task, { moves, wrong, punishment }: Progress, shown?: Analysis) {
  const best = shown?.moves[0]?.move;
  // Best play in a drawn position has no end, so one reply is all that is shown.
  if (punishment) return wrong?.value === "loss" || punishment.length < 2 ? best : undefined;
  return task.toTheEnd && (moves.length % 2 === 1 || best === PASS) ? best : undefined;
}

/** `onWrong` is called for each wrong try. Without a task, nothing can be played. */
export function useAttempt(task: Task | undefined, onWrong?: () => void) {
  const [progress, setProgress] = useState<Progress>({ moves: [] });
  const { moves, wrong, punishment } = progress;
  const { position: start = START, variant = "standard", toTheEnd } = task ?? {};
  const solver = sideToMove(start);
  const played = [...moves, ...(punishment ?? [])];
  const position = positionAfter(start, played);

  const isFound = !toTheEnd && moves.length > 0;
  const { value: shown, failure } = useAnalysis(task && !isFound ? position : null, variant);
  const isOver = shown?.plies === 0;
  const solved = isFound || (isOver && !punishment);
  const automatic = task && automaticMove(task, progress, shown);
  const choices = automatic || punishment ? [] : (shown?.moves ?? []);

  useEffect(() => {
    if (!automatic) return undefined;
    const next = punishment
      ? { ...progress, punishment: [...punishment, automatic] }
      : { moves: [...moves, automatic] };
    const timer = setTimeout(() => setProgress(next), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [automatic, progress, moves, punishment]);

  function play(move: Move) {
    const tried = choices.find((each) => each.move === move);
    const right = tried?.value === shown?.value && (!toTheEnd || tried?.plies === shown?.plies);
    setProgress(right ? { moves: [...moves, move] } : { moves, wrong: tried });
    if (!right) onWrong?.();
  }

  function punish(mistake: MoveEvaluation) {
    setProgress({ moves, wrong: mistake, punishment: [mistake.move] });
  }

  function describeWrong(tried: MoveEvaluation): StatusProps {
    const reply = punishment?.[1];
    const details = {
      win: words().winsSlower,
      draw: reply ? words().drawnBy(reply) : words().onlyDraws,
      loss: words().losesTo(t().sides[opponent(solver)], ownMoves(tried.plies ?? 0)),
    };
    return {
      tone: "bad",
      headline: words().notThatMove(tried.move),
      detail: details[tried.value],
      children: tried.value !== "win" && (
        <button
          class="button"
          onClick={() => (punishment ? setProgress({ moves }) : punish(tried))}
        >
          {punishment ? t().tryAgain : words().showWhy}
        </button>
      ),
    };
  }

  const arrows: Arrow[] = wrong && !punishment ? [{ move: wrong.move, tone: "bad" }] : [];
  return {
    moves,
    solved,
    failure,
    /** Undefined while it is not the solver's turn. */
    best: choices[0]?.move,
    /** Set from a wrong try until the next. */
    wrongStatus: wrong && describeWrong(wrong),
    isPunishing: punishment !== undefined,
    punish,
    reset: () => setProgress({ moves: [] }),
    board: {
      position,
      last: played.at(-1),
      filled: isOver ? (punishment ? opponent(solver) : solver) : null,
      arrows,
      moves: choices.map((each) => each.move),
      onMove: play,
    },
  };
}
