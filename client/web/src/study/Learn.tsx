// /learn: short lessons on a board. Even here it is the server that says what is legal and who won.
import { useEffect, useState } from "preact/hooks";
import { address, href } from "../app/router";
import { stored } from "../app/storage";
import { useTabTitle } from "../app/tab";
import { Board } from "../board/Board";
import type { Arrow } from "../board/Marks";
import { areDiagonalNeighbours, filledGoal, positionAfter } from "../board/notation";
import { sideToMove, stoneAt, type Point } from "../board/notation";
import { Stage, Status } from "../board/Stage";
import { BackToClub } from "../club/InRoom";
import { NewGameButton } from "../home/NewGame";
import type { Move, Position } from "../net/protocol";
import { usePosition } from "../net/queries";
import { t } from "../text";
import { Tool } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import { LESSONS, RULES, type Lesson } from "./lessons";
import { Meter } from "./Meter";
import { words } from "./words";

const REPLY_PAUSE_MS = 600;

/** By name, so that it stays the same lesson when others are added. */
const place = stored("lesson", (raw) => (typeof raw === "string" ? raw : ""));

/** Without `to`, the point `from` was touched and had no move to offer. */
function whyIllegal(position: Position, from: Point, to?: Point): string {
  const { illegal } = words();
  const turn = sideToMove(position);
  if (!stoneAt(position, from)) return illegal.empty(t().sides[turn]);
  if (stoneAt(position, from) !== turn) return illegal.notYours(t().sides[turn]);
  if (!to) return illegal.blocked(from);
  return areDiagonalNeighbours(from, to) ? illegal.taken(to) : illegal.notOneStep;
}

interface Props {
  lesson: Lesson;
  index: number;
  onGo: (index: number) => void;
}

type Slip = { wrong: Move } | { from: Point; to?: Point };

function LessonBoard({ lesson, index, onGo }: Props) {
  const [moves, setMoves] = useState<readonly Move[]>([]);
  const [slip, setSlip] = useState<Slip>();
  const position = positionAfter(lesson.position, moves);
  const { value: report, failure } = usePosition(position, "standard");

  const stepIndex = Math.floor(moves.length / 2);
  const { right, reply } = lesson.steps[stepIndex] ?? {};
  const hasMoved = moves.length % 2 === 1;
  const isDone = hasMoved && !reply;
  const legal = hasMoved ? undefined : report?.legal;

  useEffect(() => {
    if (!hasMoved || !reply) return undefined;
    const timer = setTimeout(() => setMoves([...moves, reply]), REPLY_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [hasMoved, reply, moves]);

  function play(move: Move) {
    const isRight = right ? right.includes(move) : !report?.risky.includes(move);
    setSlip(isRight ? undefined : { wrong: move });
    if (isRight) setMoves([...moves, move]);
  }

  const arrows: Arrow[] = [];
  if (slip && "wrong" in slip) {
    const answer = right?.find((move) => legal?.includes(move));
    arrows.push(answer ? { move: answer, tone: "good" } : { move: slip.wrong, tone: "bad" });
  }

  const { title, steps, done } = words().lessons[lesson.name];
  const { task, retry } = steps[stepIndex] ?? {};
  const isLast = index + 1 === LESSONS.length;
  const mayLeave = isDone && (isLast || lesson === RULES.at(-1));
  // A club offers the lesson to its newcomers, and wants them back.
  const club = address.value.query.get("club");
  const board = (
    <Board
      position={position}
      bottom={sideToMove(lesson.position)}
      last={moves.at(-1)}
      filled={filledGoal(report?.result)}
      arrows={arrows}
      moves={legal}
      onMove={play}
      onIllegal={legal && ((from, to) => setSlip({ from, to }))}
    />
  );

  return (
    <Stage title={t().pages.learn} board={board}>
      <Meter label={words().stepOf(index + 1, LESSONS.length)} at={index + 1} of={LESSONS.length} />
      <Status
        tone={isDone ? "go" : slip ? "ask" : "calm"}
        headline={title}
        detail={isDone ? done : slip && "wrong" in slip ? retry : task}
        note={slip && "from" in slip ? whyIllegal(position, slip.from, slip.to) : undefined}
      >
        {mayLeave && club && <BackToClub club={{ club }} primary={isLast} />}
        {mayLeave && !club && (
          <NewGameButton class={isLast ? "button primary" : "button"} against="computer">
            {t().playAgainst.computer}
          </NewGameButton>
        )}
        {isDone && isLast && (
          <a class="button" href={href("puzzles")}>
            {t().pages.puzzles}
          </a>
        )}
        {isDone && !isLast && (
          <button class="button primary" onClick={() => onGo(index + 1)}>
            {t().next}
          </button>
        )}
      </Status>
      <Problem failure={failure} />
      <div class="tools">
        <Tool icon="first" label={words().startOver} onClick={() => onGo(0)} />
        <Tool
          icon="previous"
          label={words().back}
          disabled={index === 0}
          onClick={() => onGo(index - 1)}
        />
        <Tool icon="next" label={words().skip} disabled={isLast} onClick={() => onGo(index + 1)} />
      </div>
    </Stage>
  );
}

export function Learn() {
  const [{ name, visit }, setShown] = useState(() => ({ name: place.value, visit: 0 }));
  const lesson = LESSONS.find((each) => each.name === name) ?? RULES[0];
  useTabTitle(t().pages.learn);

  function go(index: number) {
    const next = (LESSONS[index] ?? lesson).name;
    place.update(() => next);
    setShown({ name: next, visit: visit + 1 });
  }

  return <LessonBoard key={visit} lesson={lesson} index={LESSONS.indexOf(lesson)} onGo={go} />;
}
