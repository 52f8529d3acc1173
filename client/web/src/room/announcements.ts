// Tells what changed between two snapshots of a room: to a screen reader, in a toast, and by sound.
import { announce } from "../app/Announcer";
import { playSound } from "../app/sound";
import { notify } from "../app/Toast";
import { moverAt, opponent, SIDES } from "../board/notation";
import type { Offer, Side, StateMessage } from "../net/protocol";
import { drawClaimText, nameOf, offerText, reasonFor, spokenMove, t, verdict } from "../text";
import type { Room } from "./room";
import { takenBackSince, turnOf, type Snapshot } from "./snapshot";

/** Of the moves that were made during an outage. The move list has the rest. */
const MOVES_SPOKEN = 2;

const isSameOffer = (a: Offer | null, b: Offer | null) => a?.kind === b?.kind && a?.by === b?.by;

function announceStart({ players }: StateMessage, [side, other]: readonly Side[]): void {
  const rival = side && !other ? opponent(side) : undefined;
  const seat = side && rival && t().youPlayAgainst(t().sides[side], nameOf(players[rival], rival));
  announce(seat ? `${t().gameStarted} ${seat}` : t().gameStarted);
}

function announceMoves(before: Snapshot, { state, moves, joined }: Snapshot): void {
  if (turnOf(before) && takenBackSince(before.state, state)) notify(t().takenBack);
  const first = Math.max(before.moves.length, moves.length - MOVES_SPOKEN);
  for (const [offset, move] of moves.slice(first).entries()) {
    announce(spokenMove(moverAt(joined.start, first + offset), move));
  }
}

/** Whoever comes into a game has not heard the move that was made while they were away. */
function announceLastMove({ state: { last, ply }, joined }: Snapshot, ours: readonly Side[]): void {
  const mover = moverAt(joined.start, ply - 1);
  if (last && ours.join() !== mover) announce(spokenMove(mover, last));
}

function announceOffers(was: StateMessage, now: StateMessage, ours: readonly Side[]): void {
  // With both players at this device, an offer is accepted as soon as it is made.
  if (ours.length > 1 || isSameOffer(was.offer, now.offer)) return;
  if (was.offer) {
    const { kind, by } = was.offer;
    const accepted =
      kind === "draw" ? now.result?.reason === "agreement" : takenBackSince(was, now);
    if (was.rev === now.rev && !now.offer) {
      if (ours.includes(by)) notify(t().offerDeclined);
    } else if (!accepted) notify(t().offerLapsed[kind]);
  }
  if (now.offer) {
    announce(offerText(now.offer, now.players, ours));
    if (ours.includes(opponent(now.offer.by))) playSound("attention");
  }
}

function announcePresence(was: StateMessage, now: StateMessage, ours: readonly Side[]): void {
  for (const side of SIDES.filter((each) => !ours.includes(each))) {
    const player = now.players[side];
    if (!player || !was.players[side]) continue;
    const name = nameOf(player, side);
    const hasLeft = ({ claims }: StateMessage) => claims?.[opponent(side)]?.includes("win");
    if (player.online !== was.players[side].online) {
      announce(player.online ? t().cameBack(name) : t().wentOffline(name));
    }
    if (hasLeft(now) && !hasLeft(was)) announce(t().opponentLeft(name));
  }
}

function announceClaim(was: StateMessage, now: StateMessage, ours: readonly Side[]): void {
  const mayClaim = ({ claims }: StateMessage) =>
    ours.some((side) => claims?.[side]?.includes("draw") && !claims[side].includes("win"));
  if (mayClaim(now) && !mayClaim(was)) announce(drawClaimText(now));
}

/** Call it once any premove has been played: a turn that is answered at once is not announced. */
export function announceChanges(before: Snapshot | null, after: Snapshot, room: Room): void {
  const { state } = after;
  const ours = room.sides.value;
  const earlier = before?.state.game === state.game ? before : null;
  const statusChanged = earlier?.state.status !== state.status;

  if (statusChanged && before) playSound(state.result ? "end" : "attention");
  if (statusChanged && turnOf(after) && (before ?? state.ply === 0)) announceStart(state, ours);
  if (earlier) {
    announceMoves(earlier, after);
    announceOffers(earlier.state, state, ours);
    announcePresence(earlier.state, state, ours);
    announceClaim(earlier.state, state, ours);
  } else {
    announceLastMove(after, ours);
    if (state.offer) announce(offerText(state.offer, state.players, ours));
  }

  if (earlier?.state.rev === state.rev) return;
  if (state.result)
    announce(`${verdict(state.result, ours)}. ${reasonFor(state.result, state.abort)}`);
  else if (room.mover && ours.length === 1 && state.legal.length > 0) announce(t().yourTurn);
}
