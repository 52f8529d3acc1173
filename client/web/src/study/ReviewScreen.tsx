// /g/ID: a game's permanent page, with the moves that decided it.
import { useState } from "preact/hooks";
import { href } from "../app/router";
import { useTabTitle } from "../app/tab";
import { Board } from "../board/Board";
import type { Arrow } from "../board/Marks";
import { MoveList } from "../board/MoveList";
import { filledGoal, moveNumber, opponent, positionAfter, sideToMove } from "../board/notation";
import { PlayerBar, StoneDot } from "../board/PlayerBar";
import { Stage, Status, type StatusProps } from "../board/Stage";
import type { GameRecord, Mistake, Position, Review, Side } from "../net/protocol";
import { useGame, useReview } from "../net/queries";
import { outcome, reasonFor, t, versus } from "../text";
import { Dialog } from "../ui/Dialog";
import { Tool, ToolLink } from "../ui/Icon";
import { DeadEnd, Loading } from "../ui/Notices";
import { Problem } from "../ui/Problem";
import { PublicLink } from "../ui/Share";
import { pathOf } from "./line";
import { ValueChart } from "./ValueChart";
import { positionValue, words } from "./text";

const cost = ({ before }: Mistake) =>
  before.value === "win" ? words().threwWin : words().threwDraw;

interface TurningPointsProps {
  start: Position;
  mistakes: readonly Mistake[];
  shown?: Mistake;
  onStep: (ply: number) => void;
}

function TurningPoints({ start, mistakes, shown, onStep }: TurningPointsProps) {
  if (mistakes.length === 0) return <p class="panel-note">{words().noMistakes}</p>;
  return (
    <section class="turning-points" aria-label={words().turningPoints}>
      <h3 class="eyebrow">{words().turningPoints}</h3>
      {mistakes.map((mistake) => (
        <button
          key={mistake.ply}
          aria-current={mistake === shown}
          onClick={() => {
            onStep(mistake.ply - 1);
            // On a phone this list lies below the board that it changes.
            scrollTo({ top: 0 });
          }}
        >
          <StoneDot side={mistake.side} />
          <strong>
            {moveNumber(start, mistake.ply - 1)}. {mistake.move}?
          </strong>
          <span>{cost(mistake)}</span>
        </button>
      ))}
    </section>
  );
}

function describe(game: GameRecord, ply: number, review?: Review, mistake?: Mistake): StatusProps {
  if (mistake) {
    const headline = `${mistake.move}? ${cost(mistake)}`;
    return { tone: "ask", headline, detail: words().betterWas(mistake.best.join(", ")) };
  }
  if (ply === game.moves.length) {
    if (!game.result) return { headline: words().unfinished, detail: words().reviewLater };
    return { headline: outcome(game.result), detail: reasonFor(game.result) };
  }
  const turn = sideToMove(positionAfter(game.start, game.moves.slice(0, ply)));
  const value = review?.values[ply];
  return { headline: t().toMove(t().sides[turn]), detail: value && positionValue(value, turn) };
}

function Reviewed({ id, game }: { id: string; game: GameRecord }) {
  const { start, moves, result, players, variant } = game;
  const { value: review, failure } = useReview(result && id);
  const [ply, setPly] = useState(moves.length);
  const [bottom, setBottom] = useState<Side>("black");
  const [sharing, setSharing] = useState(false);
  useTabTitle(versus(players));

  const position = positionAfter(start, moves.slice(0, ply));
  const mistake = review?.mistakes.find((each) => each.ply === ply + 1);
  const arrows: Arrow[] = mistake
    ? [
        { move: mistake.move, tone: "bad" },
        ...mistake.best.slice(0, 1).map((move) => ({ move, tone: "good" }) as const),
      ]
    : [];

  const board = (
    <Board
      position={position}
      bottom={bottom}
      last={moves[ply - 1]}
      filled={ply === moves.length ? filledGoal(result) : null}
      arrows={arrows}
    />
  );
  const bar = (side: Side) => <PlayerBar side={side} position={position} player={players[side]} />;
  const file = `${id}.kono`;

  return (
    <Stage title={versus(players)} board={board} bars={{ bottom, draw: bar }}>
      <Status {...describe(game, ply, review, mistake)} />
      <Problem failure={failure} />
      {review && <ValueChart start={start} review={review} ply={ply} onStep={setPly} />}
      {review && (
        <TurningPoints start={start} mistakes={review.mistakes} shown={mistake} onStep={setPly} />
      )}
      <MoveList
        start={start}
        moves={moves}
        ply={ply}
        onStep={setPly}
        mistakes={review?.mistakes.map((each) => each.ply)}
      />
      <div class="tools">
        {result && (
          <ToolLink
            icon="analyse"
            label={words().analyse}
            href={href(pathOf({ start, variant, moves, ply }))}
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

export function ReviewScreen({ id }: { id: string }) {
  const { value: game, failure } = useGame(id);
  if (game) return <Reviewed id={id} game={game} />;
  if (failure?.code !== "no_such_game") return <Loading failure={failure} />;
  return <DeadEnd title={t().noSuchGame} detail={t().checkTheLink} />;
}
