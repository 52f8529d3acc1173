// The one thing that matters most in a game just now, and the buttons that answer it.
import { href } from "../app/router";
import { isSetUp, moverAt, opponent, PASS, SIDES } from "../board/notation";
import { Status, type StatusProps } from "../board/Stage";
import { ReadyAgain } from "../club/InRoom";
import { NewGameButton } from "../home/NewGame";
import type { Claim, ClubSummary, Offer, Result, Side, StateMessage } from "../net/protocol";
import { waitingElsewhere } from "../player/games";
import { takeName } from "../player/name";
import { drawClaimText, explain, nameOf, offerText, reasonFor, t, verdict } from "../text";
import type { Room } from "./room";
import { turnOf, type Snapshot } from "./snapshot";
import { usePendingNote } from "./Unconfirmed";

interface Props {
  room: Room;
  snapshot: Snapshot;
  club?: ClubSummary;
  /** Set while the board shows an earlier position. */
  onReturn?: () => void;
  /** The hint that was asked for, in words. */
  hint?: string;
  onTakeSeat: (name: string) => void;
}

/** All are disabled while an answer, offer or claim is pending, since they would contradict it. */
function button({ room }: Props, label: string, onClick: () => void, primary = false) {
  const busy = room.outbox.pending.value.some(
    ({ request }) => request.type !== "chat" && request.type !== "move",
  );
  return (
    <button
      key={label}
      class={primary ? "button primary" : "button"}
      aria-disabled={busy}
      onClick={busy ? undefined : onClick}
    >
      {label}
    </button>
  );
}

function offerToAnswer({ room, snapshot }: Props): Offer | null {
  const { offer } = snapshot.state;
  return offer && room.sides.value.includes(opponent(offer.by)) ? offer : null;
}

function answerButtons(props: Props) {
  const offer = offerToAnswer(props);
  if (!offer) return null;
  return [
    button(props, t().accept, () => props.room.answer(offer, true), true),
    button(props, t().decline, () => props.room.answer(offer, false)),
  ];
}

/** Whoever has moved in a slow game has no reason to stay. */
function nextGameLink({ room, snapshot }: Props) {
  const [next] = waitingElsewhere.value;
  if (!next || !snapshot.joined.per_move_ms || !room.actor || room.mover || room.pendingMove) {
    return null;
  }
  return (
    <a key="next" class="button primary" href={href(`r/${next.room}`)}>
      {t().nextGame}
    </a>
  );
}

function offerNote({ room, snapshot: { state } }: Props): string | undefined {
  return state.offer ? offerText(state.offer, state.players, room.sides.value) : undefined;
}

/** Opens the form for a game of the same kind as this one, from a sharp start. */
function sharpStartButton({ room, snapshot: { joined, state } }: Props) {
  if (!room.actor || joined.sharp || joined.in_event) return null;
  const rival = SIDES.some((side) => state.players[side]?.bot) ? "computer" : "friend";
  const against = room.sides.value.length > 1 ? "local" : rival;
  return (
    <NewGameButton key="sharp" class="button" against={against} sharp>
      {t().trySharp}
    </NewGameButton>
  );
}

function ended(props: Props, result: Result): StatusProps {
  const { room, club } = props;
  const { in_event } = props.snapshot.joined;
  const { offer, game, ply } = props.snapshot.state;
  const ours = room.sides.value;
  const fromOurSide = ours.join() === "white" ? "#bottom=white" : "";
  const mayRematch = room.actor && !offer && !in_event;
  const isDrawn = !result.winner && result.reason !== "aborted";
  const weWon = ours.length === 1 && result.winner === room.actor;
  return {
    tone: offerToAnswer(props) ? "ask" : weWon ? "go" : "calm",
    headline: verdict(result, ours),
    detail: reasonFor(result),
    note: offerNote(props),
    children: [
      answerButtons(props),
      mayRematch && button(props, t().rematch, () => room.offer("rematch"), true),
      in_event && room.actor && club?.event_running && <ReadyAgain key="ready" club={club} />,
      ply > 0 && (
        <a key="review" class="button" href={href(`g/${game}${fromOurSide}`)}>
          {t().review}
        </a>
      ),
      isDrawn && mayRematch && sharpStartButton(props),
      !offer && nextGameLink(props),
    ],
  };
}

/** A pass is played at once, so it is mentioned until the side that passed moves again. */
function recentPass({ moves, joined }: Snapshot): string | undefined {
  const index = moves.lastIndexOf(PASS);
  if (index < 0 || index < moves.length - 2) return undefined;
  return t().passed(t().sides[moverAt(joined.start, index)]);
}

function claimNote(claims: readonly Claim[], absent: string, state: StateMessage) {
  if (claims.includes("win")) return t().opponentLeft(absent);
  return claims.includes("draw") ? drawClaimText(state) : undefined;
}

function playing(props: Props, turn: Side): StatusProps {
  const { room, snapshot } = props;
  const { actor } = room;
  const { state } = snapshot;
  const { players } = state;
  const mover = room.pendingMove ? opponent(turn) : turn;
  const alone = room.sides.value.length === 1;
  const headline = alone && mover === actor ? t().yourTurn : t().toMove(t().sides[mover]);

  // A draw offer can stay open over a move, so whose turn it is must stay in view.
  const offer = offerToAnswer(props);
  if (offer) {
    const question = offerText(offer, players, []);
    return { tone: "ask", headline: question, detail: headline, children: answerButtons(props) };
  }

  const claims = (actor && state.claims?.[actor]) ?? [];
  const premove = room.moveInput.premove.value;
  // A game for two at this device starts in one press, with no form to offer a sharp start in.
  const isLocalOpening = !alone && state.ply === 0 && !isSetUp(snapshot.joined.start);
  return {
    tone: room.sides.value.includes(mover) ? "go" : "calm",
    headline,
    detail:
      props.hint ??
      (actor && claimNote(claims, nameOf(players[opponent(actor)], opponent(actor)), state)) ??
      offerNote(props) ??
      (premove ? t().premoveSet(premove) : recentPass(snapshot)),
    children: [
      claims.map((claim) => button(props, t().claims[claim], () => room.claim(claim))),
      isLocalOpening && sharpStartButton(props),
      nextGameLink(props),
    ],
  };
}

function describe(props: Props): StatusProps {
  const { room, snapshot, onTakeSeat } = props;
  const failure = room.outage.value?.failure;
  const turn = turnOf(snapshot);

  if (failure) {
    const detail = failure.code === "unreachable" ? t().gameIsSafe : explain(failure);
    return { tone: "bad", headline: t().reconnecting, detail };
  }
  if (snapshot.state.result) return ended(props, snapshot.state.result);
  if (turn) return playing(props, turn);
  const { invited } = snapshot.joined;
  if (invited) return { headline: t().waitingFor(invited) };
  const join = button(props, t().play, () => onTakeSeat(takeName()), true);
  return { headline: t().waitingForOpponent, children: join };
}

export function GameStatus(props: Props) {
  const status = describe(props);
  const pendingNote = usePendingNote(props.room);
  if (props.onReturn) {
    status.detail = t().lookingBack;
    status.children = [
      answerButtons(props),
      <button key="back" class="button" onClick={props.onReturn}>
        {t().backToGame}
      </button>,
    ];
  }
  // In the place of the detail, so that a slow link does not resize a phone's board at every move.
  if (pendingNote) status.detail = pendingNote;
  return <Status {...status} silent />;
}
