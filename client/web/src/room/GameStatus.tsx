// The one thing that matters most in a game just now, and the buttons that answer it.
import { isSetUp, moverAt, opponent, PASS } from "../board/notation";
import { Status, type StatusProps } from "../board/Stage";
import { EventNote } from "../club/InRoom";
import type { Claim, ClubSummary, Move, Side, StateMessage } from "../net/protocol";
import { usePendingNote } from "../outbox/Unconfirmed";
import { takeName } from "../player/name";
import { drawClaimText, explain, nameOf, offerText, t } from "../text";
import { resultStatus } from "./Result";
import type { Room } from "./room";
import { turnOf, type Snapshot } from "./snapshot";
import { ActionButton, AnswerButtons, NextGameLink, SharpStartButton } from "./StatusButtons";

interface Props {
  room: Room;
  snapshot: Snapshot;
  club?: ClubSummary;
  /** Set while the board shows an earlier position. */
  onReturn?: () => void;
  /** The hint that was asked for, in words. */
  hint?: string;
  premove: Move | null;
  onTakeSeat: (name: string) => void;
}

function answerButtons({ room }: Props) {
  const offer = room.offerToAnswer;
  return offer && <AnswerButtons key="answer" room={room} offer={offer} />;
}

/** Whoever has moved against a person, with no clock running, has no reason to stay. */
function mayLeave({ room, snapshot: { joined, state } }: Props): boolean {
  if (!room.actor || room.mover || room.pendingMove || joined.time_control) return false;
  return !state.players[opponent(room.actor)]?.bot;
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
  const { room, snapshot, premove } = props;
  const { actor } = room;
  const { state } = snapshot;
  const { players } = state;
  const mover = room.pendingMove ? opponent(turn) : turn;
  const alone = room.sides.value.length === 1;
  const headline = alone && mover === actor ? t().yourTurn : t().toMove(t().sides[mover]);

  // A draw offer can stay open over a move, so whose turn it is must stay in view.
  const offer = room.offerToAnswer;
  if (offer) {
    const question = offerText(offer, players, []);
    return { tone: "ask", headline: question, detail: headline, children: answerButtons(props) };
  }

  const claims = (actor && state.claims?.[actor]) ?? [];
  // A game for two at this device starts in one press, with no form to offer a sharp start in.
  const isLocalOpening =
    room.sides.value.length > 1 && state.ply === 0 && !isSetUp(snapshot.joined.start);
  return {
    tone: room.sides.value.includes(mover) ? "go" : "calm",
    headline,
    detail:
      props.hint ??
      (actor && claimNote(claims, nameOf(players[opponent(actor)], opponent(actor)), state)) ??
      (state.offer ? offerText(state.offer, players, room.sides.value) : undefined) ??
      (premove ? t().premoveSet(premove) : recentPass(snapshot)),
    children: [
      claims.map((claim) => (
        <ActionButton
          key={claim}
          room={room}
          label={t().claims[claim]}
          onClick={() => room.claim(claim)}
        />
      )),
      isLocalOpening && <SharpStartButton key="sharp" room={room} snapshot={snapshot} />,
      mayLeave(props) && <NextGameLink key="next" primary />,
    ],
  };
}

function describe(props: Props): StatusProps {
  const { room, snapshot, onTakeSeat } = props;
  const failure = room.outage.value;
  const turn = turnOf(snapshot);

  if (failure) {
    // The page cannot tell its own dead link from a dead server, so it warns of the worse.
    const isTimed = turn && (snapshot.state.clock?.running ?? snapshot.joined.per_move_ms);
    const reassurance = isTimed ? undefined : t().gameIsSafe;
    const detail = failure.code === "unreachable" ? reassurance : explain(failure);
    return { tone: "bad", headline: t().reconnecting, detail, note: isTimed && t().timeRunsOn };
  }
  if (snapshot.state.result) return resultStatus(props, snapshot.state.result);
  if (turn) return playing(props, turn);
  const { invited } = snapshot.joined;
  if (invited) return { headline: t().waitingFor(invited) };
  const join = (
    <ActionButton room={room} label={t().play} primary onClick={() => onTakeSeat(takeName())} />
  );
  return { headline: t().waitingForOpponent, children: join };
}

export function GameStatus(props: Props) {
  const status = describe(props);
  const pendingNote = usePendingNote();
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
  if (props.snapshot.joined.in_event) {
    status.note = [
      status.note,
      <EventNote key="event" snapshot={props.snapshot} club={props.club} />,
    ];
  }
  return <Status {...status} silent />;
}
