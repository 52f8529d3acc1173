// Sounds and passing notices for what happens in a room.
import { useEffect, useRef } from "preact/hooks";
import { playSound } from "../app/sound";
import { notify } from "../app/Toast";
import type { Side, StateMessage } from "../net/protocol";
import { t } from "../text";
import type { Room } from "./room";

function cue(before: StateMessage, after: StateMessage, ours: readonly Side[]): void {
  if (before.status !== after.status) {
    playSound(after.status === "over" ? "end" : "attention");
  } else if (after.game === before.game && after.ply < before.ply) {
    notify(t().takenBack);
  } else if (after.offer && !before.offer && !ours.includes(after.offer.by)) {
    if (ours.length > 0) playSound("attention");
  } else if (before.offer && !after.offer && after.rev === before.rev) {
    if (ours.includes(before.offer.by)) notify(t().offerDeclined);
  }
}

export function useAnnouncements(room: Room): void {
  const state = room.snapshot.value?.state;
  const heard = useRef(state);
  useEffect(() => {
    if (heard.current && state) cue(heard.current, state, room.sides.value);
    heard.current = state;
  }, [room, state]);
}
