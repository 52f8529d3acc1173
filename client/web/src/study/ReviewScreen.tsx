// /g/ID: a game's permanent page, with the moves that decided it and another try at each.
import { useState } from "preact/hooks";
import { href, type Address } from "../app/router";
import { oneOf } from "../app/storage";
import { useTabTitle } from "../app/tab";
import { Board } from "../board/Board";
import type { Arrow } from "../board/Marks";
import { MoveList } from "../board/MoveList";
import { filledGoal, moveNumber, opponent, positionAfter } from "../board/notation";
import { SIDES, sideToMove } from "../board/notation";
import { PlayerBar, StoneDot } from "../board/PlayerBar";
import { Stage, Status, type StatusProps } from "../board/Stage";
import type { GamePage, GameRecord, Mistake, Position, Side } from "../net/protocol";
import { useGame, useQuery, useReview } from "../net/queries";
import { requestAsPlayer, savedKey } from "../player/key";
import { outcome, reasonFor, t, versus } from "../text";
import { Dialog } from "../ui/Dialog";
import { Tool, ToolLink } from "../ui/Icon";
import { DeadEnd, Loading } from "../ui/Notices";
import { Problem } from "../ui/Problem";
import { PublicLink } from "../ui/Share";
import { useAddress, wholeNumber } from "./address";
import { useAttempt } from "./attempt";
import { studyOf } from "./line";
import { pathOf } from "./open";
import { positionValue, words } from "./words";
import { ValueChart } from "./ValueChart";

const aimOf = ({ before }: Mistake) => (before.value === "win" ? "win" : "draw");

interface TurningPointsProps {
  start: Position;
  mistakes: readonly Mistake[];
  shown?: Mistake;
  onShow: (mistake: Mistake) => void;
}

function TurningPoints({ start, mistakes, shown, onShow }: TurningPointsProps) {
  if (mistakes.length === 0) return <p class="panel-note">{words().noMistakes}</p>;
  return (
    <section class="turning-points" aria-label={words().turningPoints}>
      <h3 class="eyebrow">{words().turningPoints}</h3>
      {mistakes.map((mistake) => (
        <button
          key={mistake.ply}
          aria-current={mistake === shown}
          onClick={() => {
            onShow(mistake);
            // On a phone this list lies below the board that it changes.
            scrollTo({ top: 0 });
          }}
        >
          <StoneDot side={mistake.side} />
          <strong>
            {moveNumber(start, mistake.ply - 1)}. {mistake.move}?
          </strong>
          <span>{words().threw[aimOf(mistake)]}</span>
        </button>
      ))}
    </section>
  );
}

/** The side that the viewer played, or else the side of a person who played the computer. */
function useOwnSide(id: string, { players }: GameRecord): Side | undefined {
  const latest = useQuery<GamePage>(savedKey.value && "me/games", requestAsPlayer).value?.games;
  const againstBot = SIDES.find((side) => players[opponent(side)]?.bot);
  return latest?.find((entry) => entry.id === id)?.side ?? againstBot;
}

interface Props {
  id: string;
  at: Address;
}

function Reviewed({ id, at: { fragment }, game }: Props & { game: GameRecord }) {
  const { start, moves, result, players, variant } = game;
  const { value: review, failure } = useReview(result && id);
  const mistakes = review?.mistakes ?? [];
  const [ply, setPly] = useState(
    Math.min(wholeNumber(fragment.get("ply")) ?? Infinity, moves.length),
  );
  const [isAnswerHidden, setAnswerHidden] = useState(false);
  const [chosenBottom, setBottom] = useState(oneOf(SIDES, fragment.get("bottom"), undefined));
  const [sharing, setSharing] = useState(false);
  const ownSide = useOwnSide(id, game);
  const bottom = chosenBottom ?? ownSide ?? "black";

  const place = [chosenBottom && `bottom=${chosenBottom}`, ply < moves.length && `ply=${ply}`];
  useAddress(`g/${id}#${place.filter(Boolean).join("&")}`.replace(/#$/, ""));
  useTabTitle(versus(players));

  const position = positionAfter(start, moves.slice(0, ply));
  const mistake = mistakes.find((each) => each.ply === ply + 1);
  const attempt = useAttempt(mistake && { position, variant });
  const isUntried = !attempt.solved && !attempt.wrongStatus;

  function step(to: number, hideAnswer = false) {
    attempt.reset();
    setAnswerHidden(hideAnswer);
    setPly(to);
  }

  /** Leads to the first mistake from `firstPly` on, with its answer hidden. */
  function retryButton(label: string, firstPly: number) {
    const ahead = mistakes.filter((each) => each.ply >= firstPly);
    const next =
      ahead.find((each) => each.side === bottom) ?? (firstPly > 1 ? undefined : ahead[0]);
    return (
      next && (
        <button class="button primary" onClick={() => step(next.ply - 1, true)}>
          {label}
        </button>
      )
    );
  }

  function describeMistake(shown: Mistake): StatusProps {
    const { move, after, best } = shown;
    const aim = aimOf(shown);
    if (attempt.solved) {
      return {
        tone: "go",
        headline: words().rightMove(attempt.moves.join()),
        detail: words().kept[aim],
        children: retryButton(words().nextMistake, shown.ply + 1),
      };
    }
    const reveal = isAnswerHidden && (
      <button class="button" onClick={() => step(ply)}>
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
    return {
      tone: "ask",
      headline: `${move}? ${words().threw[aim]}`,
      detail: isAnswerHidden ? words().find[aim] : words().betterWas(best.join(", ")),
      children: [why, reveal],
    };
  }

  function describe(): StatusProps {
    if (mistake) return describeMistake(mistake);
    if (ply < moves.length) {
      const turn = sideToMove(position);
      const value = review?.values[ply];
      return { headline: t().toMove(t().sides[turn]), detail: value && positionValue(value, turn) };
    }
    if (!result) return { headline: words().unfinished, detail: words().reviewLater };
    const children = retryButton(words().retryMistake, 1);
    return { headline: outcome(result), detail: reasonFor(result), children };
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
    <PlayerBar side={side} position={scene.position} variant={variant} player={players[side]} />
  );
  const file = `${id}.kono`;

  return (
    <Stage title={versus(players)} board={board} bars={{ bottom, draw: bar }}>
      <Status {...describe()} />
      <Problem failure={failure ?? attempt.failure} />
      {review && <ValueChart start={start} review={review} ply={ply} onStep={step} />}
      {review && (
        <TurningPoints
          start={start}
          mistakes={mistakes}
          shown={mistake}
          onShow={(chosen) => step(chosen.ply - 1)}
        />
      )}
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
  if (game) return <Reviewed {...props} game={game} />;
  if (failure?.code !== "no_such_game") return <Loading failure={failure} />;
  return <DeadEnd title={t().noSuchGame} detail={t().checkTheLink} />;
}
