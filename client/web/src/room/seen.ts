// Tells the server that the player has seen a change, so that it sends them no notice of it.
import { useEffect } from "preact/hooks";
import { useServerInfo } from "../net/queries";
import { closeNoticesOf } from "../player/notices";
import type { Room } from "./room";

/** A page that is open proves nothing: only a touch, a key or the mouse after the change counts. */
const EVIDENCE = ["pointerdown", "pointermove", "keydown"];

export function useSeenReports(room: Room): void {
  const sendsNotices = useServerInfo().value?.push_key !== undefined;
  useEffect(() => {
    if (!sendsNotices) return undefined;
    let reported = "";
    function report() {
      const state = room.snapshot.value?.state;
      if (!state || !room.actor) return;
      // An offer is news too, and leaves `rev` as it is.
      const news = JSON.stringify([state.rev, state.offer]);
      if (news === reported || !room.send({ type: "seen", id: "seen", rev: state.rev })) return;
      reported = news;
      closeNoticesOf(state.game);
    }
    const stay = new AbortController();
    for (const type of EVIDENCE)
      addEventListener(type, report, { signal: stay.signal, capture: true });
    return () => stay.abort();
  }, [room, sendsNotices]);
}
