// What the room of a club's game has for a member. This file is part of the first load.
import { href, navigate } from "../app/router";
import { notify } from "../app/Toast";
import { UNREACHABLE, type Answer } from "../net/api";
import type { ClubMessage, ClubSummary, MyClubs } from "../net/protocol";
import { useQuery } from "../net/queries";
import { usePlayerQuery } from "../player/hooks";
import { ask, me, online, send } from "../player/session";
import type { Snapshot } from "../room/snapshot";
import { explain, t } from "../text";
import { Countdown } from "./Countdown";

/** A room knows its club's ID, and only members can turn that into the club's code. */
export function useClubOf(snapshot: Snapshot | null): ClubSummary | undefined {
  const id = snapshot?.joined.club_id;
  const { value } = usePlayerQuery<MyClubs>(id ? "me/clubs" : null, snapshot?.state.status);
  return value?.clubs.find(({ club_id }) => club_id === id);
}

/** The club as it stands. To go on following it would send every board's moves to every player. */
async function glanceAt(club: string): Promise<Answer<ClubMessage & { receivedAt: number }>> {
  if (!online.value) return { failure: UNREACHABLE };
  const asked = ask<"club">({ type: "club_join", club, watch: true });
  send({ type: "club_unfollow", id: "unfollow" });
  const { value, failure } = await asked;
  return failure ? { failure } : { value: { ...value, receivedAt: Date.now() } };
}

/** For a game of an event: the time for its first move, or else what remains of the event. */
export function EventNote({ snapshot, club }: { snapshot: Snapshot; club?: ClubSummary }) {
  const { joined, state, receivedAt } = snapshot;
  const mayHaveNews = club?.event_running && (!joined.per_move_ms || state.abort);
  const { value: info } = useQuery(mayHaveNews ? club.club : null, glanceAt, state.status);

  if (state.first_move_ms !== undefined) {
    return <Countdown until={receivedAt + state.first_move_ms} say={t().firstMoveWithin} />;
  }
  if (info?.event?.ends_in_ms !== undefined) {
    return <Countdown until={info.receivedAt + info.event.ends_in_ms} say={t().eventEndsIn} />;
  }
  const self = info?.members.find(({ player }) => player === me.value?.player);
  return self?.paused ? <span class="event-note">{t().pausedInLeague}</span> : null;
}

/** Games against those who have left count too, so this errs towards no. */
function hasSomeoneToMeet({ event, members }: ClubMessage): boolean {
  if (event?.status !== "running" || event.per_move_ms) return false;
  const ids = new Set(members.map(({ player }) => player));
  const entered = event.standings.filter(({ player }) => ids.has(player));
  const own = entered.find(({ player }) => player === me.value?.player);
  return (own?.games ?? 0) < entered.length - 1;
}

/** After a game of an event. The next one is awaited on the club's page. */
export function ReadyAgain({ club: summary }: { club: ClubSummary }) {
  const { club } = summary;
  const { value: info } = useQuery(club, glanceAt);

  async function onClick() {
    navigate(`c/${club}`);
    const { failure } = await ask({ type: "ready", club, ready: true });
    if (failure) notify(explain(failure));
  }

  if (!info) return null;
  if (!hasSomeoneToMeet(info)) return <BackToClub club={summary} primary />;
  return (
    <button class="button primary" onClick={() => void onClick()}>
      {t().readyAgain}
    </button>
  );
}

export function BackToClub({ club, primary }: { club: { club: string }; primary?: boolean }) {
  return (
    <a class={primary ? "button primary" : "button"} href={href(`c/${club.club}`)}>
      {t().backToClub}
    </a>
  );
}
