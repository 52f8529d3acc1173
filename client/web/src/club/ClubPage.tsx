// /c/CODE, for a member.
import { useLayoutEffect, useState } from "preact/hooks";
import { navigate } from "../app/router";
import { playSound } from "../app/sound";
import type { ClubMessage } from "../net/protocol";
import { games } from "../player/games";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { CopyField, QrCode, SshCommand } from "../ui/Share";
import { ClaimButton, OpenClaims } from "./Claims";
import { ClubChat } from "./ClubChat";
import { ClubMenu } from "./ClubMenu";
import { EventCard } from "./EventCard";
import type { ClubProps } from "./live-club";
import { LiveGames } from "./LiveGames";
import { Members } from "./Members";
import { Past } from "./Past";
import { words } from "./words";

function ClubLink({ info: { club, link, reach } }: { info: ClubMessage }) {
  return (
    <>
      <p class="muted">{words().inviteHow}</p>
      <CopyField label={words().clubLink} text={link} />
      <small class="muted">
        <span class="tag">{t().reach[reach]}</span> {t().reachDetail[reach]}
      </small>
      <QrCode text={link} />
      <SshCommand code={club} />
    </>
  );
}

/** A challenger may wait here for the answer, and must not miss the start of their clock. */
function openAcceptedChallenges(): () => void {
  let awaited: readonly string[] = [];
  return games.subscribe((known) => {
    const entries = known?.entries ?? [];
    const begun = entries.find(({ id, status }) => status === "playing" && awaited.includes(id));
    awaited = entries
      .filter(({ status, invited, per_move_ms }) => status === "waiting" && invited && !per_move_ms)
      .map(({ id }) => id);
    if (!begun) return;
    playSound("attention");
    navigate(`r/${begun.room}`);
  });
}

/** Someone whom the server has only just met may have a place here, and is asked before they play. */
export function ClubPage({ isStranger, ...props }: ClubProps & { isStranger: boolean }) {
  const { club, info } = props;
  const [inviting, setInviting] = useState(false);
  const here = info.members.filter(({ online }) => online).length;
  const isAlone = info.members.length === 1;
  useLayoutEffect(openAcceptedChallenges, []);
  return (
    <div class="club">
      <div class="club-top stack">
        <div class="row">
          <div>
            <h1>{info.name}</h1>
            <p class="muted">{words().hereCount(here, info.members.length)}</p>
          </div>
          <button class="button small" onClick={() => setInviting(true)}>
            <Icon name="link" />
            {words().invite}
          </button>
          <ClubMenu {...props} />
        </div>
        {isStranger && <ClaimButton {...props} />}
        <OpenClaims {...props} />
      </div>
      <div class="stack">
        {isAlone && (
          <section class="card club-card stack" aria-label={words().inviteTitle}>
            <h2>{words().inviteTitle}</h2>
            <ClubLink info={info} />
          </section>
        )}
        <EventCard {...props} />
        {!isAlone && <LiveGames club={club} />}
        <Past {...props} />
      </div>
      <div class="stack">
        <Members {...props}>{!isStranger && <ClaimButton {...props} />}</Members>
        <ClubChat {...props} />
      </div>
      {inviting && (
        <Dialog title={words().inviteTitle} onClose={() => setInviting(false)}>
          <ClubLink info={info} />
        </Dialog>
      )}
    </div>
  );
}
