// Who is in a club, and who of them is here. A name opens a challenge.
import type { RenderableProps } from "preact";
import { useState } from "preact/hooks";
import type { ClubMember } from "../net/protocol";
import { t } from "../text";
import type { ClubProps, LiveClub } from "./live-club";
import { MemberDialog } from "./MemberDialog";
import { Name } from "./Name";
import { words } from "./words";

function Chip(props: { club: LiveClub; member: ClubMember; onChoose: () => void }) {
  const { player, name, online, organiser, ready, paused } = props.member;
  const isLeague = props.club.info.value?.event?.per_move_ms !== undefined;
  const isSelf = player === props.club.self.value?.player;
  const isPlaying = props.club.playing.value.includes(player);
  const facts = (
    <>
      {online && <span class="online" role="img" aria-label={t().online} />}
      <Name>{name}</Name>
      {isSelf && <small>{words().you}</small>}
      {organiser && <small>{words().organiser}</small>}
      {ready && <small class="active">{isLeague ? words().leagueTag : words().readyTag}</small>}
      {paused && <small>{words().pausedTag}</small>}
      {isPlaying && !ready && !isLeague && <small>{words().playingTag}</small>}
    </>
  );
  if (isSelf) return <span class="chip">{facts}</span>;
  return (
    <button class={online ? "chip" : "chip away"} onClick={props.onChoose}>
      {facts}
    </button>
  );
}

export function Members({ club, info, children }: RenderableProps<ClubProps>) {
  const [chosenId, choose] = useState<string>();
  const chosen = club.member(chosenId);
  const members = [...info.members].sort(
    (a, b) => Number(b.online) - Number(a.online) || a.name.localeCompare(b.name),
  );
  return (
    <section class="card club-card stack" aria-label={words().members}>
      <div>
        <h2>{words().members}</h2>
        {members.length > 1 && <small class="muted">{words().tapToChallenge}</small>}
      </div>
      <ul class="chips">
        {members.map((member) => (
          <li key={member.player}>
            <Chip club={club} member={member} onChoose={() => choose(member.player)} />
          </li>
        ))}
      </ul>
      {children}
      {chosen && <MemberDialog club={club} member={chosen} onClose={() => choose(undefined)} />}
    </section>
  );
}
