// What a club tells its members wherever they are in Kono. This file is part of the first load.
import { readPath } from "../app/links";
import { address, navigate } from "../app/router";
import { playSound } from "../app/sound";
import { notify } from "../app/Toast";
import { takeName } from "../player/name";
import { listen } from "../player/session";
import { askForSeat, credentialsFor } from "../room/seats";
import { t } from "../text";

/** Every tab hears of a pairing, and the first to ask for the seat opens it: best the one in view. */
const HIDDEN_TAB_WAITS_MS = 1000;

/** The server repeats a pairing while its game lasts, and a player who left the board meant to. */
function openPairing(room: string): void {
  if (readPath(address.value.path).projector || credentialsFor(room).length > 0) return;
  askForSeat(room, takeName());
  playSound("attention");
  navigate(`r/${room}`);
}

/** Until the returned function is called. */
export function followClubNews(): () => void {
  return listen({
    onMessage(message) {
      if (message.type === "paired") {
        setTimeout(() => openPairing(message.room), document.hidden ? HIDDEN_TAB_WAITS_MS : 0);
      } else if (message.type === "club_gone") notify(t().clubGone[message.why](message.name));
    },
  });
}
