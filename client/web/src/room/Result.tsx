// The status of a game that is over: the result, its reason, and one main thing to do next.
import { href } from "../app/router";
import type { StatusProps } from "../board/Stage";
import { ReadyAgain } from "../club/InRoom";
import type { ClubSummary, Result } from "../net/protocol";
import { waitingElsewhere } from "../player/games";
import { offerText, reasonFor, t, verdict } from "../text";
import type { Room } from "./room";
import type { Snapshot } from "./snapshot";
import { ActionButton, AnswerButtons, NextGameLink, SharpStartButton } from "./StatusButtons";

interface Props {
  room: Room;
  snapshot: Snapshot;
  club?: ClubSummary;
}

/** What a player can do next. The first of these that applies is the main action. */
function NextSteps({ room, snapshot, club }: Props) {
  const { in_event, per_move_ms } = snapshot.joined;
  const { offer } = snapshot.state;
  if (offer) return room.offerToAnswer ? <AnswerButtons room={room} offer={offer} /> : null;
  if (in_event) return club?.event_running ? <ReadyAgain club={club} /> : <NextGameLink primary />;
  const hasNext = per_move_ms !== undefined && waitingElsewhere.value.length > 0;
  return (
    <>
      {hasNext && <NextGameLink primary />}
      <ActionButton
        room={room}
        label={t().rematch}
        primary={!hasNext}
        onClick={() => room.offer("rematch")}
      />
    </>
  );
}

export function resultStatus(props: Props, result: Result): StatusProps {
  const { room, snapshot } = props;
  const { offer, players, game, ply } = snapshot.state;
  const ours = room.sides.value;
  const fromOurSide = ours.join() === "white" ? "#bottom=white" : "";
  const weWon = ours.length === 1 && result.winner === room.actor;
  const isDrawn = !result.winner && result.reason !== "aborted";
  const suggestsSharp = isDrawn && room.actor && !offer && !snapshot.joined.in_event;
  return {
    tone: room.offerToAnswer ? "ask" : weWon ? "go" : "calm",
    tall: true,
    headline: verdict(result, ours),
    detail: reasonFor(result, snapshot.state.abort),
    note: offer && offerText(offer, players, ours),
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
