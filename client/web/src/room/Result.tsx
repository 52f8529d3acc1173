// The status of a game that is over: the result, its reason, and one main thing to do next.
import { href } from "../app/router";
import { isSetUp, opponent, SIDES } from "../board/notation";
import type { StatusProps } from "../board/Stage";
import { ReadyAgain } from "../club/InRoom";
import { numberOf, useSteps, type Step } from "../home/Ladder";
import { NewGameButton } from "../home/NewGame";
import type { ClubSummary, Result } from "../net/protocol";
import { waitingElsewhere } from "../player/games";
import { offerText, reasonFor, t, verdict } from "../text";
import { Lesson } from "./Lesson";
import type { Room } from "./room";
import type { Snapshot } from "./snapshot";
import { ActionButton, AnswerButtons, NextGameLink, SharpStartButton } from "./StatusButtons";

interface Props {
  room: Room;
  snapshot: Snapshot;
  club?: ClubSummary;
}

/** The step of the ladder that the player has just passed: by a win, or by a draw with `perfect`. */
function passedStep({ room: { actor }, snapshot: { joined, state } }: Props): Step | undefined {
  const { players, result, variant } = state;
  const level = actor && players[opponent(actor)]?.bot;
  const sharp = joined.sharp === true;
  if (!level || !result || variant !== "standard" || (!sharp && isSetUp(joined.start)))
    return undefined;
  const isPassed = result.winner
    ? result.winner === actor
    : level === "perfect" && result.reason !== "aborted";
  return isPassed ? { level, sharp } : undefined;
}

/** What a player can do next. The first of these that applies is the main action. */
function NextSteps(props: Props) {
  const { room, snapshot, club } = props;
  const steps = useSteps();
  const { in_event, per_move_ms } = snapshot.joined;
  const { offer } = snapshot.state;
  if (offer) return room.offerToAnswer ? <AnswerButtons room={room} offer={offer} /> : null;
  const hasNext = per_move_ms !== undefined && waitingElsewhere.value.length > 0;
  if (in_event) return club && !hasNext ? <ReadyAgain club={club} /> : <NextGameLink primary />;
  const passed = passedStep(props);
  const step = passed && steps[numberOf(passed)];
  return (
    <>
      {step && (
        <NewGameButton class="button primary" against="computer" step={step}>
          {t().nextStep(numberOf(step))}
        </NewGameButton>
      )}
      {hasNext && <NextGameLink primary={!step} />}
      <ActionButton
        room={room}
        label={t().rematch}
        primary={!step && !hasNext}
        onClick={() => room.offer("rematch")}
      />
    </>
  );
}

export function resultStatus(props: Props, result: Result): StatusProps {
  const { room, snapshot } = props;
  const { offer, players, game, ply, abort } = snapshot.state;
  const ours = room.sides.value;
  const fromOurSide = ours.join() === "white" ? "#bottom=white" : "";
  const weWon = ours.length === 1 && result.winner === room.actor;
  const isDrawn = !result.winner && result.reason !== "aborted";
  const isVoided = snapshot.joined.in_event && result.reason === "aborted" && !abort;
  const hasBot = SIDES.some((side) => players[side]?.bot);
  // Against the computer, the ladder says when to try a sharp start.
  const suggestsSharp = isDrawn && room.actor && !offer && !hasBot && !snapshot.joined.in_event;
  const learner = ours.length === 1 && !weWon && result.reason !== "aborted" && room.actor;
  const lesson = learner && <Lesson game={game} start={snapshot.joined.start} side={learner} />;
  return {
    tone: room.offerToAnswer ? "ask" : weWon ? "go" : "calm",
    tall: true,
    headline: verdict(result, ours),
    detail: isVoided ? t().voided : reasonFor(result, abort),
    note: offer ? offerText(offer, players, ours) : lesson,
    // The keys keep a focused button from turning into another one.
    children: [
      room.actor && <NextSteps key={offer ? "answer" : "steps"} {...props} />,
      ply > 0 && (
        <a key="review" class="button" href={href(`g/${game}${fromOurSide}`)}>
          {t().review}
        </a>
      ),
      suggestsSharp && <SharpStartButton key="sharp" room={room} snapshot={snapshot} />,
    ],
  };
}
