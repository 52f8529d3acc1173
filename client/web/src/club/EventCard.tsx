// A club's latest event: where it stands, its table, and how an organiser starts and ends it.
import { useEffect, useRef, useState } from "preact/hooks";
import { announce } from "../app/Announcer";
import { href } from "../app/router";
import { playSound } from "../app/sound";
import { Icon } from "../ui/Icon";
import { CrossTable, MOST_WITH_CELLS } from "./CrossTable";
import { ChangeResult } from "./Decide";
import type { ClubProps } from "./live-club";
import type { EventProps, Meeting } from "./meetings";
import { Readiness } from "./Readiness";
import { ConfirmRequest } from "./requests";
import { CsvButton, EventClock, eventTerms, eventTitle, Winner } from "./Results";
import { StartEvent } from "./StartEvent";
import { words } from "./words";

function StartOrEnd({ club, info }: ClubProps) {
  // An event may end by itself, or by another organiser, while one of these is open.
  const [open, show] = useState<"start" | "end" | null>(null);
  const close = () => show(null);
  const isRunning = info.event?.status === "running";
  const isDue = isRunning ? info.event?.all_met : !info.event;
  return (
    <>
      <button
        class={isDue ? "button small primary" : "button small"}
        onClick={() => show(isRunning ? "end" : "start")}
      >
        {isRunning ? words().endEvent : words().startEvent}
      </button>
      {open === "start" && <StartEvent club={club} onClose={close} />}
      {open === "end" && (
        <ConfirmRequest
          title={words().endEventQuestion}
          yes={words().endEvent}
          request={{ type: "event_end", club: info.club }}
          onClose={close}
        >
          {words().endEventDetail}
        </ConfirmRequest>
      )}
    </>
  );
}

function useStartAnnouncement(eventId: string | undefined): void {
  const known = useRef(eventId);
  useEffect(() => {
    if (eventId === known.current) return;
    known.current = eventId;
    playSound("attention");
    announce(words().eventStarted);
  }, [eventId]);
}

export function EventCard({ meetings, ...props }: ClubProps & { meetings?: readonly Meeting[] }) {
  const { club, info } = props;
  const { event } = info;
  const isOrganiser = club.self.value?.organiser;
  useStartAnnouncement(event?.id);
  if (!event && !isOrganiser) return null;

  return (
    <section class="card club-card stack" aria-label={words().event}>
      <div class="row wraps">
        <div>
          <h2>{event ? eventTitle(event) : words().event}</h2>
          <p class="muted">{event ? eventTerms(event) : words().whatAnEventIs}</p>
        </div>
        <EventClock club={club} />
      </div>
      {event && meetings && (
        <>
          <Winner event={event} meetings={meetings} />
          <Readiness {...props} event={event} meetings={meetings} />
        </>
      )}
      {isOrganiser && (
        <div class="event-tools">
          <StartOrEnd {...props} />
          {event && (
            <a class="button small" href={href(`c/${info.club}/screen`)}>
              <Icon name="screen" />
              {words().projector}
            </a>
          )}
        </div>
      )}
    </section>
  );
}

export function TableCard(props: EventProps) {
  const { club, event, meetings } = props;
  const [wantsCells, setWantsCells] = useState(false);
  const hasCells = wantsCells || event.standings.length <= MOST_WITH_CELLS;
  if (event.standings.length === 0) return null;
  return (
    <section class="card club-card stack">
      <h2>{words().table}</h2>
      <CrossTable standings={event.standings} meetings={hasCells ? meetings : undefined} />
      <small class="muted">{words().tieBreaks}</small>
      <div class="event-tools">
        {!hasCells && (
          <button class="button small" onClick={() => setWantsCells(true)}>
            {words().showCells}
          </button>
        )}
        <CsvButton event={event} />
        {club.self.value?.organiser && <ChangeResult {...props} />}
      </div>
    </section>
  );
}
