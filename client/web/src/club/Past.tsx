// A club's earlier events, and its finished games in pages.
import { useState } from "preact/hooks";
import { href } from "../app/router";
import type * as Wire from "../net/protocol";
import { usePlayerQuery } from "../player/hooks";
import { dateOf, outcome, t, versus } from "../text";
import { Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { CrossTable } from "./CrossTable";
import type { ClubProps } from "./live-club";
import { CsvButton, eventTerms, Winner, winnersText } from "./Results";
import { words } from "./words";

const GAMES_AT_FIRST = 5;

function PastTable({ past, onClose }: { past: Wire.PastEvent; onClose: () => void }) {
  const { value: table, failure } = usePlayerQuery<Wire.CrossTable>(`events/${past.id}`);
  return (
    <Dialog title={`${past.name ?? words().event} · ${dateOf(past.started_at)}`} onClose={onClose}>
      <Problem failure={failure} />
      {table && (
        <>
          <Winner {...table} />
          <CrossTable standings={table.event.standings} meetings={table.meetings} />
          <small class="muted">{words().tieBreaks}</small>
          <div class="row">
            <p class="muted">{eventTerms(table.event)}</p>
            <CsvButton event={table.event} />
          </div>
        </>
      )}
    </Dialog>
  );
}

function PastEvents({ events }: { events: readonly Wire.PastEvent[] }) {
  const [shown, show] = useState<Wire.PastEvent>();
  return (
    <section class="card listing past" aria-label={words().pastEvents}>
      <h2>{words().pastEvents}</h2>
      <ul>
        {events.map((event) => (
          <li key={event.id}>
            <div>
              <strong>{winnersText(event.winners)}</strong>
              <small class="one-line">
                {[event.name, dateOf(event.started_at)].filter(Boolean).join(" · ")}
              </small>
            </div>
            <button class="button" onClick={() => show(event)}>
              {words().table}
            </button>
          </li>
        ))}
      </ul>
      {shown && <PastTable past={shown} onClose={() => show(undefined)} />}
    </section>
  );
}

function GameRow({ game: { id, players, result, started_at } }: { game: Wire.PastGame }) {
  const ending = result.winner ? words().winFor(players[result.winner].name) : outcome(result);
  return (
    <li>
      <div>
        <strong>{versus(players)}</strong>
        <small class="one-line">
          {dateOf(started_at)} · {ending}
        </small>
      </div>
      <a class="button" href={href(`g/${id}`)}>
        {t().review}
      </a>
    </li>
  );
}

/** The games before a cursor, and on request those before them. */
function OlderGames({ code, before }: { code: string; before: string }) {
  const [wanted, setWanted] = useState(false);
  const route = `clubs/${code}?before=${encodeURIComponent(before)}`;
  const { value: page, failure } = usePlayerQuery<Wire.ClubPast>(wanted ? route : null);
  if (page) return <Games code={code} page={page} />;
  return (
    <li>
      <MoreButton onClick={() => setWanted(true)} />
      <Problem failure={failure} />
    </li>
  );
}

function MoreButton({ onClick }: { onClick: () => void }) {
  return (
    <button class="text-button" onClick={onClick}>
      {words().older}
    </button>
  );
}

function Games({ code, page }: { code: string; page: Wire.ClubPast }) {
  return (
    <>
      {page.games.map((game) => (
        <GameRow key={game.id} game={game} />
      ))}
      {page.next && <OlderGames code={code} before={page.next} />}
    </>
  );
}

export function Past({ club, info }: ClubProps) {
  const [all, setAll] = useState(false);
  const version = `${club.rooms.value} ${info.event?.id}`;
  const { value: past } = usePlayerQuery<Wire.ClubPast>(`clubs/${info.club}`, version);
  if (!past) return null;
  // The latest event has a card of its own.
  const events = past.events.filter(({ id }) => id !== info.event?.id);
  const isCut = !all && past.games.length > GAMES_AT_FIRST;
  const page = isCut ? { ...past, games: past.games.slice(0, GAMES_AT_FIRST), next: null } : past;
  return (
    <>
      {events.length > 0 && <PastEvents events={events} />}
      {past.games.length > 0 && (
        <section class="card listing past" aria-label={words().pastGames}>
          <h2>{words().pastGames}</h2>
          <ul>
            <Games code={info.club} page={page} />
          </ul>
          {isCut && <MoreButton onClick={() => setAll(true)} />}
        </section>
      )}
    </>
  );
}
