// /puzzles: win in N against perfect defence, find the one move that holds, or mend your own mistake.
import { useCallback, useEffect, useLayoutEffect, useState } from "preact/hooks";
import { href, navigate, rewriteAddress, type Address } from "../app/router";
import { playSound } from "../app/sound";
import { useTabTitle } from "../app/tab";
import { Board } from "../board/Board";
import type { Arrow } from "../board/Marks";
import { GOALS, sideToMove, stoneAt } from "../board/notation";
import { Stage, Status, type StatusProps } from "../board/Stage";
import { NewGameButton } from "../home/NewGame";
import type { Position } from "../net/protocol";
import { useQuery } from "../net/queries";
import { ownMoves, t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Tool } from "../ui/Icon";
import { DeadEnd, Loading } from "../ui/Notices";
import { Problem } from "../ui/Problem";
import { PublicLink } from "../ui/Share";
import { useAttempt } from "./attempt";
import { demote, promote, settle, stateOf, TOP_LEVELS } from "./earned";
import { Meter } from "./Meter";
import { pathOf } from "./open";
import { isMissing, KINDS, openPuzzle, type Kind, type Puzzle } from "./puzzle";
import { words } from "./words";

function Kinds({ shown }: { shown: Kind }) {
  return (
    <nav class="puzzle-kinds" aria-label={words().kindsOfPuzzle}>
      {KINDS.map((kind) => (
        <a key={kind} href={href(`puzzles?kind=${kind}`)} aria-current={kind === shown}>
          {words().kinds[kind]}
        </a>
      ))}
    </nav>
  );
}

function question({ position, aim, from }: Puzzle, plies: number): StatusProps {
  const side = t().sides[sideToMove(position)];
  switch (from.kind) {
    case "play":
      return {
        headline: words().winIn(side, from.level),
        detail: plies === 0 ? words().findTheMove : words().keepGoing(from.level - ownMoves(plies)),
      };
    case "hold":
      return { headline: words().holdTheDraw(side), detail: words().onlyOneHolds };
    case "mistakes":
      return {
        headline: words().betterThan(side, from.mistake.move),
        detail: words().find[aim],
      };
  }
}

/** A win is named by how it ended on the board, since equally quick wins may end differently. */
function themeOf({ position, from }: Puzzle, end: Position): string | undefined {
  if (from.kind === "mistakes") return undefined;
  const solver = sideToMove(position);
  const allArrived = GOALS[solver].every((point) => stoneAt(end, point) === solver);
  const isRace = from.kind === "play" ? allArrived : from.theme === "race";
  return words().themes[from.kind][isRace ? "race" : "blockade"];
}

function praise({ from, aim, path }: Puzzle, earned: boolean): string {
  const state = stateOf(path);
  if (from.kind === "mistakes") return state === "failed" ? words().comesBack : words().kept[aim];
  if (!state) return words().fromLink;
  if (from.level === TOP_LEVELS[from.kind]) return earned ? words().topLevel : words().sameAtTop;
  return earned ? words().harderNext : words().sameNext;
}

function Solving({ puzzle }: { puzzle: Puzzle }) {
  const { position: start, variant, from } = puzzle;
  const solver = sideToMove(start);
  const attempt = useAttempt(puzzle, () => settle(puzzle.path, "failed"));
  const { moves, solved } = attempt;
  const [hintedAt, setHintedAt] = useState<number>();
  const [earned, setEarned] = useState(false);
  const [sharing, setSharing] = useState(false);

  useLayoutEffect(() => rewriteAddress(puzzle.path), [puzzle]);
  useEffect(() => {
    if (!solved || !settle(puzzle.path, "done")) return;
    setEarned(true);
    playSound("end");
    if (puzzle.from.kind !== "mistakes") promote(puzzle.from.kind, puzzle.from.level);
  }, [solved, puzzle]);

  /** After any of these, the puzzle counts as failed. */
  const giveUp = (action: () => void) => () => {
    settle(puzzle.path, "failed");
    action();
  };
  const next = () => navigate(`puzzles?kind=${from.kind}`);
  const analyse = () =>
    navigate(pathOf({ game: { start, variant, moves, ply: 0 }, bottom: solver }));

  const hint = hintedAt === moves.length ? attempt.best : undefined;
  const hintArrows: Arrow[] = hint ? [{ move: hint, tone: "good" }] : [];
  const status: StatusProps = solved
    ? {
        tone: "go",
        headline: words().solved,
        detail: praise(puzzle, earned),
        note: themeOf(puzzle, attempt.board.position),
        children: (
          <button class="button primary" onClick={next}>
            {words().nextPuzzle}
          </button>
        ),
      }
    : {
        ...(attempt.wrongStatus ?? question(puzzle, moves.length)),
        note: hint && t().tryMove(hint),
      };

  const board = (
    <Board {...attempt.board} bottom={solver} arrows={[...attempt.board.arrows, ...hintArrows]} />
  );

  return (
    <Stage title={t().pages.puzzles} board={board}>
      <Status {...status} />
      <Problem failure={attempt.failure} />
      <div class="tools">
        <Tool
          icon="hint"
          label={t().hint}
          disabled={!attempt.best}
          onClick={giveUp(() => setHintedAt(moves.length))}
        />
        {from.kind === "mistakes" ? (
          <Tool
            icon="previous"
            label={t().review}
            onClick={giveUp(() =>
              navigate(`g/${from.game}#bottom=${solver}&ply=${from.mistake.ply - 1}`),
            )}
          />
        ) : (
          <Tool
            icon="previous"
            label={words().easier}
            disabled={from.level === 1}
            onClick={() => {
              if (stateOf(puzzle.path)) demote(from.kind, from.level);
              navigate(`puzzles?kind=${from.kind}&moves=${from.level - 1}`);
            }}
          />
        )}
        <Tool icon="next" label={words().skip} onClick={giveUp(next)} />
        <Tool icon="analyse" label={words().analyse} onClick={giveUp(analyse)} />
        <Tool icon="link" label={words().share} onClick={() => setSharing(true)} />
      </div>
      {from.kind !== "mistakes" && (
        <Meter
          label={words().puzzleLevel(from.level, TOP_LEVELS[from.kind])}
          at={from.level}
          of={TOP_LEVELS[from.kind]}
        />
      )}
      <Kinds shown={from.kind} />
      {sharing && (
        <Dialog title={words().share} onClose={() => setSharing(false)}>
          <p class="muted">{words().sharePuzzle}</p>
          <PublicLink path={puzzle.path} />
        </Dialog>
      )}
    </Stage>
  );
}

function NoMistakes() {
  return (
    <div class="card sheet">
      <h1>{words().noneToRetry}</h1>
      <p class="muted">{words().noneToRetryDetail}</p>
      <NewGameButton class="button primary" against="computer">
        {t().playAgainst.computer}
      </NewGameButton>
      <Kinds shown="mistakes" />
    </div>
  );
}

export function Puzzles({ at }: { at: Address }) {
  const { value: puzzle, failure } = useQuery(
    "puzzle",
    useCallback(() => openPuzzle(at.query), [at]),
  );
  useTabTitle(t().pages.puzzles);
  if (puzzle) return <Solving puzzle={puzzle} />;
  if (puzzle === null) return <NoMistakes />;
  if (!isMissing(failure)) return <Loading failure={failure} />;
  return (
    <DeadEnd title={words().noSuchPuzzle} detail={t().checkTheLink}>
      <a class="button primary" href={href("puzzles")}>
        {words().nextPuzzle}
      </a>
    </DeadEnd>
  );
}
