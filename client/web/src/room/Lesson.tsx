// The one moment of a finished game that is most worth a second look.
import { href } from "../app/router";
import { moveNumber } from "../board/notation";
import type { Mistake, Position, Review, Side } from "../net/protocol";
import { useReview, useServerInfo } from "../net/queries";
import { t } from "../text";

/** Of the side's missed wins the shortest, which is the easiest to find; or else what decided it. */
function lessonOf({ mistakes, decided_at }: Review, side: Side): Mistake | undefined {
  const own = mistakes.filter((mistake) => mistake.side === side);
  const [shortest] = own
    .filter(({ before }) => before.value === "win")
    .sort((a, b) => (a.before.plies ?? 0) - (b.before.plies ?? 0));
  return shortest ?? own.find(({ ply }) => ply === decided_at);
}

export function Lesson({ game, start, side }: { game: string; start: Position; side: Side }) {
  const hasSolver = useServerInfo().value?.solver;
  const { value: review } = useReview(hasSolver ? game : null);
  const mistake = review && lessonOf(review, side);
  if (!mistake) return null;
  const ply = mistake.ply - 1;
  const say = mistake.before.value === "win" ? t().missedWin : t().turnedAt;
  return <a href={href(`g/${game}#bottom=${side}&ply=${ply}`)}>{say(moveNumber(start, ply))}</a>;
}
