// /learn: the rules in five moves. Even here it is the server that says what is legal and who won.
import { useState } from "preact/hooks";
import { useTabTitle } from "../app/tab";
import { Board } from "../board/Board";
import { filledGoal, positionAfter, sideToMove, START } from "../board/notation";
import { Stage, Status } from "../board/Stage";
import { NewGameButton } from "../home/NewGame";
import type { Move, Position } from "../net/protocol";
import { usePosition } from "../net/queries";
import { t } from "../text";
import { Problem } from "../ui/Problem";
import { Meter } from "./Meter";
import { words } from "./text";

interface Lesson {
  name: keyof ReturnType<typeof words>["lessons"];
  position: Position;
  /** The move to find. Without one, any move that is not risky will do. */
  answer?: Move;
}

const LESSONS: readonly [Lesson, ...Lesson[]] = [
  { name: "step", position: START },
  { name: "back", position: "www.w/w.w.w/...b./b...b/b.bbb b", answer: "d3c2" },
  { name: "goal", position: "bbbbb/b..../.wwb./.wwww/.w... b", answer: "d3e4" },
  { name: "blockade", position: positionAfter(START, ["b1c2", "a4b3", "a2b1"]), answer: "b3a2" },
  { name: "defend", position: positionAfter(START, ["b1c2", "a4b3"]) },
];

export function Learn() {
  const [index, setIndex] = useState(0);
  const [tried, setTried] = useState<{ move: Move; right: boolean }>();
  const lesson = LESSONS[index] ?? LESSONS[0];
  const text = words().lessons[lesson.name];
  const played = tried?.right ? tried.move : null;
  const position = positionAfter(lesson.position, played ? [played] : []);
  const { value: report, failure } = usePosition(position, "standard");
  useTabTitle(t().pages.learn);

  function play(move: Move) {
    setTried({
      move,
      right: lesson.answer ? move === lesson.answer : !report?.risky.includes(move),
    });
  }

  function next() {
    setIndex(index + 1);
    setTried(undefined);
  }

  const board = (
    <Board
      position={position}
      bottom={sideToMove(lesson.position)}
      last={played}
      filled={filledGoal(report?.result)}
      arrows={
        tried && !played
          ? [{ move: lesson.answer ?? tried.move, tone: lesson.answer ? "good" : "bad" }]
          : []
      }
      moves={played ? [] : report?.legal}
      onMove={play}
    />
  );

  return (
    <Stage title={t().pages.learn} board={board}>
      <Meter label={words().stepOf(index + 1, LESSONS.length)} at={index + 1} of={LESSONS.length} />
      <Status
        tone={played ? "go" : tried ? "ask" : "calm"}
        headline={text.title}
        detail={played ? text.done : tried ? text.retry : text.task}
      >
        {played && index + 1 < LESSONS.length && (
          <button class="button primary" onClick={next}>
            {t().next}
          </button>
        )}
        {played && index + 1 === LESSONS.length && (
          <NewGameButton class="button primary" against="computer">
            {t().playAgainst.computer}
          </NewGameButton>
        )}
      </Status>
      <Problem failure={failure} />
    </Stage>
  );
}
