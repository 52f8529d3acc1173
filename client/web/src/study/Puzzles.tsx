// /puzzles: "win in N" against perfect defence, one move longer after each that is solved unaided.
import { useEffect, useState } from "preact/hooks";
import { href } from "../app/router";
import { playSound } from "../app/sound";
import { stored } from "../app/storage";
import { useTabTitle } from "../app/tab";
import { Board } from "../board/Board";
import type { Arrow } from "../board/Marks";
import { PASS, positionAfter, sideToMove } from "../board/notation";
import { Stage, Status, type StatusProps } from "../board/Stage";
import { LONGEST_PUZZLE } from "../net/limits";
import type { Move, MoveEvaluation, Puzzle } from "../net/protocol";
import { useAnalysis, usePuzzle } from "../net/queries";
import { ownMoves, t } from "../text";
import { Tool, ToolLink } from "../ui/Icon";
import { Loading } from "../ui/Notices";
import { Problem } from "../ui/Problem";
import { pathOf } from "./line";
import { Meter } from "./Meter";
import { words } from "./text";

const REPLY_PAUSE_MS = 450;

const withinRange = (moves: number) => Math.min(Math.max(moves, 1), LONGEST_PUZZLE);

/** The length of the next puzzle. */
const level = stored("puzzle-level", (raw) =>
  Number.isInteger(raw) ? withinRange(Number(raw)) : 1,
);

const nextDraw = () => ({ moves: level.value, seed: Math.floor(Math.random() * 2 ** 31) });

function Attempt({ puzzle, onNext }: { puzzle: Puzzle; onNext: () => void }) {
  const { position: start, variant } = puzzle;
  const [moves, setMoves] = useState<readonly Move[]>([]);
  const [wrong, setWrong] = useState<MoveEvaluation>();
  const [hintedAt, setHintedAt] = useState<number>();

  const solver = sideToMove(start);
  const position = positionAfter(start, moves);
  const { value: analysis, failure } = useAnalysis(position, variant);
  const best = analysis?.moves[0];
  const solved = analysis?.plies === 0;
  const forced = sideToMove(position) !== solver || best?.move === PASS ? best?.move : undefined;
  const choices = forced ? [] : (analysis?.moves ?? []);

  useEffect(() => {
    if (!forced) return undefined;
    const timer = setTimeout(() => setMoves([...moves, forced]), REPLY_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [forced, moves]);

  const earned = solved && hintedAt === undefined;
  useEffect(() => {
    if (!earned) return;
    playSound("end");
    level.update(() => withinRange(puzzle.moves + 1));
  }, [earned, puzzle.moves]);

  function play(move: Move) {
    const tried = choices.find((each) => each.move === move);
    const right = tried?.value === "win" && tried.plies === best?.plies;
    setWrong(right ? undefined : tried);
    if (right) setMoves([...moves, move]);
  }

  function describe(): StatusProps {
    if (solved)
      return {
        tone: "go",
        headline: words().solved,
        detail: earned ? words().harderNext : words().sameNext,
      };
    if (wrong)
      return {
        tone: "bad",
        headline: words().notThatMove(wrong.move),
        detail: words().wrongBecause[wrong.value],
      };
    const headline = words().winIn(t().sides[solver], puzzle.moves);
    if (moves.length === 0) return { headline, detail: words().findTheMove };
    return { headline, detail: words().keepGoing(puzzle.moves - ownMoves(moves.length)) };
  }

  const hint = hintedAt === moves.length ? choices[0]?.move : undefined;
  const arrows: Arrow[] = [];
  if (wrong) arrows.push({ move: wrong.move, tone: "bad" });
  if (hint) arrows.push({ move: hint, tone: "good" });

  function easier() {
    level.update(() => withinRange(puzzle.moves - 1));
    onNext();
  }

  const board = (
    <Board
      position={position}
      bottom={solver}
      last={moves.at(-1)}
      filled={solved ? solver : null}
      arrows={arrows}
      moves={choices.map((each) => each.move)}
      onMove={play}
    />
  );

  return (
    <Stage title={t().pages.puzzles} board={board}>
      <Meter
        label={words().puzzleLevel(puzzle.moves, LONGEST_PUZZLE)}
        at={puzzle.moves}
        of={LONGEST_PUZZLE}
      />
      <Status {...describe()} {...(hint && { detail: t().tryMove(hint) })}>
        {solved && (
          <button class="button primary" onClick={onNext}>
            {words().nextPuzzle}
          </button>
        )}
      </Status>
      <Problem failure={failure} />
      <div class="tools">
        <Tool
          icon="hint"
          label={t().hint}
          disabled={choices.length === 0}
          onClick={() => setHintedAt(moves.length)}
        />
        <Tool
          icon="previous"
          label={words().easier}
          disabled={puzzle.moves === 1}
          onClick={easier}
        />
        <Tool icon="next" label={words().skip} onClick={onNext} />
        <ToolLink
          icon="analyse"
          label={words().analyse}
          href={href(pathOf({ start, variant, moves, ply: 0 }))}
        />
      </div>
    </Stage>
  );
}

export function Puzzles() {
  const [draw, setDraw] = useState(nextDraw);
  const { value: puzzle, failure } = usePuzzle(draw.moves, draw.seed);
  useTabTitle(t().pages.puzzles);
  if (!puzzle) return <Loading failure={failure} />;
  return <Attempt key={draw.seed} puzzle={puzzle} onNext={() => setDraw(nextDraw())} />;
}
