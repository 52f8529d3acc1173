// What a club tells its members wherever they are in Kono. This file is part of the first load.
import { computed, signal } from "@preact/signals";
import { readPath } from "../app/links";
import { address, navigate } from "../app/router";
import { playSound } from "../app/sound";
import { notify } from "../app/Toast";
import type * as Wire from "../net/protocol";
import { takeName } from "../player/name";
import { listen } from "../player/session";
import { askForSeat, credentialsFor } from "../room/seats";
import { t } from "../text";

/** Every tab hears of a pairing, and the first to ask for the seat opens it: best the one in view. */
const HIDDEN_TAB_WAITS_MS = 1000;

const place = () => readPath(address.value.path);

/** The server repeats a pairing while its game lasts, and a player who left the board meant to. */
function openPairing(room: string): void {
  if (place().projector || credentialsFor(room).length > 0) return;
  askForSeat(room, takeName());
  playSound("attention");
  navigate(`r/${room}`);
}

const claims = signal<readonly Wire.PlaceClaimedMessage[]>([]);

/** The oldest claim that waits for this organiser, apart from those that a club's page shows. */
export const claimElsewhere = computed(() =>
  claims.value.find(({ club }) => club !== place().club || place().projector),
);

export function forgetClaim({ club, player }: { club: string; player: string }): void {
  claims.value = claims.value.filter((claim) => claim.club !== club || claim.player !== player);
}

/** For a challenge that the player sent: whether it was the other who ended it. */
export function wasDeclined({ abort, side }: Wire.GameEntry): boolean {
  return abort !== undefined && abort.by !== side;
}

function receive(message: Wire.ServerMessage): void {
  if (message.type === "paired") {
    setTimeout(() => openPairing(message.room), document.hidden ? HIDDEN_TAB_WAITS_MS : 0);
  } else if (message.type === "place_claimed") {
    forgetClaim(message);
    claims.value = [...claims.value, message];
    playSound("attention");
  } else if (message.type === "club") {
    const waits = ({ player }: Wire.PlaceClaimedMessage) =>
      message.members.some((member) => member.player === player && member.claims);
    claims.value = claims.value.filter((claim) => claim.club !== message.club || waits(claim));
  } else if (message.type === "game_update") {
    const { invited, opponent } = message.game;
    if (invited && !opponent && wasDeclined(message.game)) notify(t().declinedBy(invited.name));
  } else if (message.type === "club_gone" && !place().projector) {
    notify(t().clubGone[message.why](message.name));
  }
}

/** Until the returned function is called. The claims that still wait come again after a drop. */
export function followClubNews(): () => void {
  return listen({ onMessage: receive, onDrop: () => (claims.value = []) });
}
