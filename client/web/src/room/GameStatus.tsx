// The one thing that matters most in a game just now, and the buttons that answer it.
import { href } from "../app/router";
import { moverAt, opponent, PASS } from "../board/notation";
import { Status, type StatusProps } from "../board/Stage";
import type { Claim, Offer, Result, Side } from "../net/protocol";
import { explain, nameOf, outcome, reasonFor, t } from "../text";
import { takeName } from "../ui/Fields";
import type { Room } from "./room";
import { turnOf, type Snapshot } from "./snapshot";

interface Props {
  room: Room;
  snapshot: Snapshot;
  /** Set while the board shows an earlier position. */
  onReturn?: () => void;
  onTakeSeat: (name: string) => void;
}

function button(label: string, onClick: () => void, primary = false) {
  return (
    <button key={label} class={primary ? "button primary" : "button"} onClick={onClick}>
      {label}
    </button>
  );
}

const playerName = ({ state }: Snapshot, side: Side) => nameOf(state.players[side], side);

function offered({ room, snapshot }: Props, offer: Offer): StatusProps {
  return {
    tone: "ask",
    headline: t().offers[offer.kind](playerName(snapshot, offer.by)),
    children: [
      button(t().accept, () => room.answer(offer, true), true),
      button(t().decline, () => room.answer(offer, false)),
    ],
  };
}

function ended({ room, snapshot }: Props, result: Result): StatusProps {
  const { players, offer, game, ply } = snapshot.state;
  const [side, other] = room.sides.value;
  const personal = side && !other && result.winner;
  const canRematch = side && players.black && players.white;
  const verdict = result.winner === side ? t().youWon : t().youLost;
  return {
    tone: personal && result.winner === side ? "go" : "calm",
    headline: personal ? `${verdict} · ${outcome(result)}` : outcome(result),
    detail: side && offer ? t().offerSent.rematch : reasonFor(result),
    children: [
      canRematch && !offer && button(t().rematch, () => room.offer("rematch"), true),
      ply > 0 && (
        <a class="button" href={href(`g/${game}`)}>
          {t().review}
        </a>
      ),
    ],
  };
}

/** A pass is played at once, so it stays in the news until its maker moves again. */
function recentPass({ moves, joined }: Snapshot): string | undefined {
  const index = moves.lastIndexOf(PASS);
  if (index < 0 || index < moves.length - 2) return undefined;
  return t().passed(t().sides[moverAt(joined.start, index)]);
}

function claimNote(claims: readonly Claim[], absent: string): string | undefined {
  if (claims.includes("win")) return t().opponentLeft(absent);
  return claims.includes("draw") ? t().repeated : undefined;
}

function playing({ room, snapshot }: Props, turn: Side): StatusProps {
  const { offer, claims: allClaims } = snapshot.state;
  const { actor, moveInput } = room;
  const mover = moveInput.sent.value ? opponent(turn) : turn;
  const alone = room.sides.value.length === 1;
  const claims = (actor && allClaims?.[actor]) ?? [];
  const offerNote =
    offer &&
    (actor ? t().offerSent[offer.kind] : t().offers[offer.kind](playerName(snapshot, offer.by)));
  return {
    tone: room.sides.value.includes(mover) ? "go" : "calm",
    headline: alone && mover === actor ? t().yourTurn : t().toMove(t().sides[mover]),
    detail:
      (actor && claimNote(claims, playerName(snapshot, opponent(actor)))) ??
      offerNote ??
      (moveInput.premove.value ? t().premoveSet(moveInput.premove.value) : recentPass(snapshot)),
    children: claims.map((claim) => button(t().claims[claim], () => room.claim(claim))),
  };
}

function describe(props: Props): StatusProps {
  const { room, snapshot, onReturn, onTakeSeat } = props;
  const { offer, result } = snapshot.state;
  const outage = room.outage.value;
  const turn = turnOf(snapshot);

  if (outage) {
    const detail = outage.code === "unreachable" ? t().gameIsSafe : explain(outage);
    return { tone: "bad", headline: t().reconnecting, detail };
  }
  if (offer && room.sides.value.includes(opponent(offer.by))) return offered(props, offer);
  if (result) return ended(props, result);
  if (!turn) {
    const join = button(t().play, () => onTakeSeat(takeName()), true);
    return { headline: t().waitingForOpponent, children: join };
  }
  const status = playing(props, turn);
  if (!onReturn) return status;
  return { ...status, detail: t().lookingBack, children: button(t().backToGame, onReturn) };
}

export function GameStatus(props: Props) {
  return <Status {...describe(props)} />;
}
