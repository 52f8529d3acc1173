// A club in the list, the way back into it, and what the host can do about it.
import { useState } from "preact/hooks";
import { href, navigate } from "../app/router";
import type { Answer } from "../net/api";
import type { ClubMember, HostClub, HostClubDeleted, HostLink, HostMembers } from "../net/protocol";
import { ask, me } from "../player/session";
import { t } from "../text";
import { Confirm, Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { post, remove, useAction, useHostQuery } from "./api";
import { Chat } from "./Chat";
import { DeleteButton } from "./DeleteButton";
import { Summary } from "./List";
import { dateOf, words } from "./words";

/** Makes this browser one of the player's devices, by a link that it opens and confirms itself. */
async function become(player: string): Promise<Answer<unknown>> {
  const made = await post<HostLink>(`players/${player}/link`);
  if (made.failure) return made;
  const opened = await ask({ type: "link_open", code: made.value.link.replace(/.*=/, "") });
  return opened.failure ? opened : ask({ type: "link_answer", accept: true });
}

/** A browser that is nobody yet has nothing to lose, and so is not asked. */
function OpenAs({ club, member }: { club: HostClub; member: ClubMember }) {
  const [asking, setAsking] = useState(false);
  const { run, busy, failure } = useAction();
  const path = `c/${club.code}`;
  const open = () =>
    run(
      () => become(member.player),
      () => navigate(path),
    );
  if (me.value?.player === member.player) {
    return (
      <a class="button primary" href={href(path)}>
        {t().open}
      </a>
    );
  }
  const here = me.value?.name;
  return (
    <>
      <button
        class="button"
        disabled={here === undefined}
        aria-disabled={busy}
        onClick={here ? () => setAsking(true) : open}
      >
        <span>{words().openAs(member.name)}</span>
      </button>
      {!asking && <Problem failure={failure} />}
      {asking && (
        <Confirm
          title={words().becomeQuestion(member.name)}
          yes={words().become}
          no={t().cancel}
          onConfirm={open}
          onClose={() => setAsking(false)}
        >
          <p>{words().becomeDetail(here ?? "", member.name)}</p>
          <Problem failure={failure} />
        </Confirm>
      )}
    </>
  );
}

function Members({ club }: { club: HostClub }) {
  const members = useHostQuery<HostMembers>(`clubs/${club.id}/members`);
  const { run, failure } = useAction();
  const promote = (player: string) => post(`clubs/${club.id}/organisers?player=${player}`);
  return (
    <section>
      <h3 class="eyebrow">{words().members(club.members)}</h3>
      <Problem failure={failure ?? members.failure} />
      <ul class="host-rows compact">
        {members.value?.members.map((member) => (
          <li key={member.player}>
            <Summary
              title={member.name}
              tag={member.organiser && words().organiser}
              details={[member.player, member.online ? t().online : ""]}
            />
            {member.organiser ? (
              <OpenAs club={club} member={member} />
            ) : (
              <button class="button" onClick={() => run(() => promote(member.player))}>
                {words().makeOrganiser}
              </button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function ClubRow({ club }: { club: HostClub }) {
  const [managing, setManaging] = useState(false);
  const { organisers } = club;
  const organiser = organisers.find(({ player }) => player === me.value?.player) ?? organisers[0];
  return (
    <>
      <Summary
        title={club.name}
        details={[words().members(club.members), dateOf(club.created_at)]}
      />
      {organiser && <OpenAs club={club} member={organiser} />}
      <button class="button" onClick={() => setManaging(true)}>
        {words().manage}
      </button>
      {managing && (
        <Dialog title={club.name} onClose={() => setManaging(false)}>
          <Members club={club} />
          <Chat of={`clubs/${club.id}`} />
          <DeleteButton
            label={words().deleteClub}
            question={words().deleteNamed(club.name)}
            consequence={words().deleteClubDetail}
            action={() => remove(`clubs/${club.id}`)}
            onDone={() => setManaging(false)}
          />
          <DeleteButton
            label={words().deleteClubAndGames}
            question={words().deleteClubAndGamesQuestion(club.name)}
            consequence={words().deleteClubAndGamesDetail}
            action={() => remove<HostClubDeleted>(`clubs/${club.id}?games=1`)}
            report={words().clubDeleted}
            onDone={() => setManaging(false)}
          />
        </Dialog>
      )}
    </>
  );
}
