// /g/ID: a game's permanent page, with the choices that mattered and another try at each mistake.
import { useState } from "preact/hooks";
import { href, type Address } from "../app/router";
import { oneOf } from "../app/storage";
import { useTabTitle } from "../app/tab";
import { Board } from "../board/Board";
import type { Arrow } from "../board/Marks";
import { MoveList } from "../board/MoveList";
import { filledGoal, opponent, positionAfter } from "../board/notation";
import { SIDES, sideToMove } from "../board/notation";
import { PlayerBar } from "../board/PlayerBar";
import { Stage, Status, type StatusProps } from "../board/Stage";
import type { GamePage, GameRecord, Mistake, Review, Side } from "../net/protocol";
import { useGame, useQuery, useReview, type Query } from "../net/queries";
import { requestAsPlayer, savedKey } from "../player/key";
import { outcome, reasonFor, t, versus } from "../text";
import { Dialog } from "../ui/Dialog";
import { Tool, ToolLink } from "../ui/Icon";
import { DeadEnd, Loading } from "../ui/Notices";
import { Problem } from "../ui/Problem";
import { PublicLink } from "../ui/Share";
import { useAddress, wholeNumber } from "./address";
import { useAttempt } from "./attempt";
import { ChoiceChart } from "./ChoiceChart";
import { studyOf } from "./line";
import { pathOf } from "./open";
import { TurningPoints } from "./TurningPoints";
import { changeOf, positionValue, words } from "./words";

const aimOf = ({ before }: Mistake) => (before.value === "win" ? "win" : "draw");

/** The side that the viewer played. A game for two at one device has none. */
function useOwnSide(id: string): Side | undefined {
  const latest = useQuery<GamePage>(savedKey.value && "me/games?ended=1", requestAsPlayer).value;
  return latest?.games.find((entry) => entry.id === id && !entry.both)?.side;
}

interface Props {
  id: string;
  at: Address;
}

interface ReviewedProps extends Props {
  game: GameRecord;
  reviewed: Query<Review>;
}

function Reviewed({ id, at: { fragment }, game, reviewed }: ReviewedProps) {
  const { start, moves, result, players, variant } = game;
  const { value: review, failure } = reviewed;
  const mistakes = review?.mistakes ?? [];
  const [chosenPly, setPly] = useState(wholeNumber(fragment.get("ply")));
  const opensAt = review?.decided_at ? review.decided_at - 1 : moves.length;
  const ply = Math.min(chosenPly ?? opensAt, moves.length);
  const [isAnswerAskedFor, setAnswerAskedFor] = useState(false);
  const [chosenBottom, setBottom] = useState(oneOf(SIDES, fragment.get("bottom"), undefined));
  const [sharing, setSharing] = useState(false);
  const ownSide = useOwnSide(id);
  const againstBot = SIDES.find((side) => players[opponent(side)]?.bot);
  const bottom = chosenBottom ?? ownSide ?? againstBot ?? "black";

  const place = [chosenBottom && `bottom=${chosenBottom}`, chosenPly !== undefined && `ply=${ply}`];
  useAddress(`g/${id}#${place.filter(Boolean).join("&")}`.replace(/#$/, ""));
  useTabTitle(versus(players));

  const position = positionAfter(start, moves.slice(0, ply));
  const choice = review?.choices[ply];
  const mistake = mistakes.find((each) => each.ply === ply + 1);
  const attempt = useAttempt(mistake && { position, variant });
  const isUntried = !attempt.solved && !attempt.wrongStatus;
  // A mistake at the near side of the board is the viewer's to mend, so its answer waits.
  const isAnswerHidden = mistake?.side === bottom && !isAnswerAskedFor;

  function step(to: number, showAnswer = false) {
    attempt.reset();
    setAnswerAskedFor(showAnswer);
    setPly(to);
  }

  function describeMistake(shown: Mistake): StatusProps {
    const { side, move, after, best } = shown;
    if (attempt.solved) {
      const own = mistakes.filter((each) => each.side === side && each !== shown);
      const next = own.find((each) => each.ply > shown.ply) ?? own[0];
      return {
        tone: "go",
        headline: words().rightMove(attempt.moves.join()),
        detail: words().kept[aimOf(shown)],
        children: next && (
          <button class="button primary" onClick={() => step(next.ply - 1)}>
            {words().nextMistake}
          </button>
        ),
      };
    }
    const reveal = isAnswerHidden && (
      <button class="button" onClick={() => step(ply, true)}>
        {words().showAnswer}
      </button>
    );
    if (attempt.wrongStatus) {
      return { ...attempt.wrongStatus, children: [attempt.wrongStatus.children, reveal] };
    }
    const why = (
      <button class="button" onClick={() => attempt.punish({ move, ...after })}>
        {words().showWhy}
      </button>
    );
    const whose =
      side === ownSide ? words().yourMove(move) : words().theirMove(t().sides[side], move);
    const advice = isAnswerHidden ? words().findOne : words().betterWas(best[0] ?? "");
    return {
      tone: "ask",
      headline: words().turned[changeOf(shown)](whose),
      detail: `${choice ? words().safeMoves(choice) : ""} ${advice}`,
      note: result && shown.ply === review?.decided_at && words().decided(outcome(result)),
      children: [why, reveal],
    };
  }

  function describe(): StatusProps {
    if (mistake) return describeMistake(mistake);
    if (ply < moves.length) {
      const turn = sideToMove(position);
      const value = review?.values[ply];
      return {
        headline: t().toMove(t().sides[turn]),
        detail: value && positionValue(value, turn),
        note: choice && choice.safe < choice.legal && words().safeMoves(choice),
      };
    }
    if (!result) return { headline: words().unfinished, detail: words().reviewLater };
    return { headline: outcome(result), detail: reasonFor(result) };
  }

  const arrows: Arrow[] = [...attempt.board.arrows];
  if (mistake && isUntried) arrows.push({ move: mistake.move, tone: "bad" });
  if (mistake?.best[0] && !isAnswerHidden && !attempt.solved && !attempt.isPunishing) {
    arrows.push({ move: mistake.best[0], tone: "good" });
  }

  const scene = mistake
    ? { ...attempt.board, last: attempt.board.last ?? moves[ply - 1], arrows }
    : { position, last: moves[ply - 1], filled: ply === moves.length ? filledGoal(result) : null };
  const board = <Board {...scene} bottom={bottom} />;
  const bar = (side: Side) => (
    <PlayerBar side={side} position={scene.position} variant={variant} player={players[side]}>
      {review && review.accuracy[side].mattered > 0 && (
        <span class="accuracy">
          <strong>{words().accuracy(review.accuracy[side])}</strong>
          {words().whenItMattered}
        </span>
      )}
    </PlayerBar>
  );
  const file = `${id}.kono`;

  return (
    <Stage title={versus(players)} board={board} bars={{ bottom, draw: bar }}>
      <Status {...describe()} />
      <Problem failure={failure ?? attempt.failure} />
      {review && <ChoiceChart start={start} review={review} ply={ply} onStep={step} />}
      {review && <TurningPoints start={start} review={review} ply={ply} onStep={step} />}
      <MoveList
        start={start}
        moves={moves}
        ply={ply}
        onStep={step}
        mistakes={mistakes.map((each) => each.ply)}
      />
      <div class="tools">
        {result && (
          <ToolLink
            icon="analyse"
            label={words().analyse}
            href={href(pathOf({ ...studyOf(game, ply), bottom }))}
          />
        )}
        <Tool icon="flip" label={t().flip} onClick={() => setBottom(opponent(bottom))} />
        <ToolLink
          icon="download"
          label={t().download}
          href={href(`api/games/${file}`)}
          file={file}
        />
        <Tool icon="link" label={words().share} onClick={() => setSharing(true)} />
      </div>
      {sharing && (
        <Dialog title={words().share} onClose={() => setSharing(false)}>
          <p class="muted">{words().shareGame}</p>
          <PublicLink path={`g/${id}`} />
        </Dialog>
      )}
    </Stage>
  );
}

export function ReviewScreen(props: Props) {
  const { value: game, failure } = useGame(props.id);
  const reviewed = useReview(game?.result ? props.id : null);
  // The review says where to open, so the board waits for it and does not jump.
  const isAwaited = game?.result && !reviewed.value && !reviewed.failure;
  if (game && !isAwaited) return <Reviewed {...props} game={game} reviewed={reviewed} />;
  if (failure?.code !== "no_such_game") return <Loading failure={failure} />;
  return <DeadEnd title={t().noSuchGame} detail={t().checkTheLink} />;
}
