// A member's clubs on the home page: who is in each, and the live boards of the busiest.
import { useState } from "preact/hooks";
import { href } from "../app/router";
import type { ClubSummary } from "../net/protocol";
import { t } from "../text";
import { Boards } from "./Boards";
import { useLiveClub, type LiveClub } from "./live-club";
import { EventClock } from "./Results";
import { words } from "./words";

const BOARDS_SHOWN = 3;

/** The summary, brought up to date from the club itself. */
function freshen(summary: ClubSummary, club: LiveClub | undefined): ClubSummary {
  const info = club?.info.value;
  if (!club || info?.club_id !== summary.club_id) return summary;
  const others = info.members.filter((member) => member !== club.self.value);
  return {
    ...summary,
    name: info.name,
    members: info.members.length,
    online: others.filter(({ online }) => online).map(({ name }) => name),
    games: club.boards.value.length,
    event_running: info.event?.status === "running",
  };
}

function Row({ summary, live }: { summary: ClubSummary; live?: LiveClub }) {
  const { club, name, members, online, games, event_running } = freshen(summary, live);
  const facts = [
    event_running ? words().eventRunning : words().memberCount(members),
    games > 0 && words().liveCount(games),
  ];
  return (
    <li>
      <div>
        <strong>{name}</strong>
        <small>{facts.filter(Boolean).join(" · ")}</small>
        {live && <EventClock club={live} />}
        <small class="one-line">
          {online.length > 0 && <span class="online" role="img" aria-label={t().online} />}
          <span>{online.join(", ") || words().nobodyElse}</span>
        </small>
      </div>
      <a
        class={event_running ? "button primary" : "button"}
        href={href(`c/${club}`)}
        aria-label={`${t().open}: ${name}`}
      >
        {t().open}
      </a>
    </li>
  );
}

export function YourClubs({ clubs }: { clubs: readonly ClubSummary[] }) {
  // A connection follows one club. The choice stands, so that the rows do not move under a finger.
  const [busiestId] = useState(
    [...clubs].sort((a, b) => b.games - a.games || b.online.length - a.online.length)[0]?.club_id,
  );
  const busiest = clubs.find(({ club_id }) => club_id === busiestId);
  const live = useLiveClub(busiest?.club, "watch");
  const boards = live?.boards.value.slice(0, BOARDS_SHOWN) ?? [];
  return (
    <section class="card listing home-clubs" aria-label={words().yourClubs}>
      <h2>{words().yourClubs}</h2>
      <ul>
        {busiest && <Row summary={busiest} live={live} />}
        {boards.length > 0 && (
          <li class="busiest-boards">
            <Boards boards={boards} />
          </li>
        )}
        {clubs.map((club) => club !== busiest && <Row key={club.club_id} summary={club} />)}
      </ul>
    </section>
  );
}
