// /c/CODE, for a member.
import { useState } from "preact/hooks";
import { href } from "../app/router";
import type { ClubMessage } from "../net/protocol";
import { games } from "../player/games";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { CopyField, QrCode, SshCommand } from "../ui/Share";
import { Challenges } from "./Challenges";
import { ClaimButton, OpenClaims } from "./Claims";
import { ClubChat } from "./ClubChat";
import { ClubMenu } from "./ClubMenu";
import { EventCard, TableCard } from "./EventCard";
import { LeagueGames } from "./LeagueGames";
import type { ClubProps } from "./live-club";
import { LiveGames } from "./LiveGames";
import { useMeetings } from "./meetings";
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

function LessonOffer({ club, info }: ClubProps) {
  if (games.value?.entries.length !== 0 || club.self.value?.claims) return null;
  return (
    <p>
      <span>{words().newToKono} </span>
      <a href={href(`learn?club=${info.club}`)}>{t().learnInAMinute}</a>
    </p>
  );
}

/** Someone whom the server has only just met may have a place here, and is asked before they play. */
export function ClubPage({ isStranger, ...props }: ClubProps & { isStranger: boolean }) {
  const { info } = props;
  const { event } = info;
  const meetings = useMeetings(props);
  const inEvent = event && meetings && { ...props, event, meetings };
  const [inviting, setInviting] = useState(false);
  const here = info.members.filter(({ online }) => online).length;
  const isAlone = info.members.length === 1;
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
        {!isAlone && <LessonOffer {...props} />}
      </div>
      <div class="stack">
        {isAlone && (
          <section class="card club-card stack" aria-label={words().inviteTitle}>
            <h2>{words().inviteTitle}</h2>
            <ClubLink info={info} />
          </section>
        )}
        <EventCard {...props} meetings={meetings} />
        <Challenges info={info} />
        {inEvent && event.per_move_ms && <LeagueGames {...inEvent} />}
        {!isAlone && <LiveGames {...props} />}
        {inEvent && <TableCard {...inEvent} />}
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
