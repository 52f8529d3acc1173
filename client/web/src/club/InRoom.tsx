// What the room of a club's game has for a member. This file is part of the first load.
import { href, navigate } from "../app/router";
import { notify } from "../app/Toast";
import type { ClubSummary, MyClubs } from "../net/protocol";
import { usePlayerQuery } from "../player/hooks";
import { ask } from "../player/session";
import type { Snapshot } from "../room/snapshot";
import { explain, t } from "../text";

/** A room knows its club's ID, and only members can turn that into the club's code. */
export function useClubOf(snapshot: Snapshot | null): ClubSummary | undefined {
  const id = snapshot?.joined.club_id;
  const { value } = usePlayerQuery<MyClubs>(id ? "me/clubs" : null, snapshot?.state.status);
  return value?.clubs.find(({ club_id }) => club_id === id);
}

/** The next game is awaited on the club's page. */
export function ReadyAgain({ club: { club } }: { club: ClubSummary }) {
  async function onClick() {
    navigate(`c/${club}`);
    const { failure } = await ask({ type: "ready", club, ready: true });
    if (failure) notify(explain(failure));
  }
  return (
    <button class="button primary" onClick={() => void onClick()}>
      {t().readyAgain}
    </button>
  );
}

export function BackToClub({ club: { club } }: { club: ClubSummary }) {
  return (
    <a class="button" href={href(`c/${club}`)}>
      {t().backToClub}
    </a>
  );
}
