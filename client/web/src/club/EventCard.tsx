// A club's latest event: being ready for it, its table, and how an organiser starts and ends it.
import { useEffect, useRef, useState } from "preact/hooks";
import { announce } from "../app/Announcer";
import { href } from "../app/router";
import { playSound } from "../app/sound";
import { lastChoices, Terms, termsRequest, withoutSlow } from "../home/Terms";
import type * as Wire from "../net/protocol";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Fields";
import { Icon } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import { CrossTable, indexMeetings, useMeetings } from "./CrossTable";
import type { ClubProps, LiveClub } from "./live-club";
import { ConfirmRequest, useRequest } from "./requests";
import { CsvButton, eventTerms, Winner } from "./Results";
import { words } from "./words";

function StartDialog({ club, onClose }: { club: LiveClub; onClose: () => void }) {
  const [choices, setChoices] = useState(withoutSlow(lastChoices.value));
  const { submit, busy, failure } = useRequest(onClose);
  const { variant, clock, sharp } = termsRequest(choices);
  return (
    <Dialog title={words().startEvent} onClose={onClose}>
      <Form
        class="stack"
        onSubmit={() => submit({ type: "event_start", club: club.code, variant, clock, sharp })}
      >
        <p class="muted">{words().whatAnEventIs}</p>
        <Terms choices={choices} onChange={setChoices} omit={{ slow: true, side: true }} />
        <div class="stack dialog-action">
          <Problem failure={failure} />
          <button class="button primary" autofocus aria-disabled={busy}>
            {words().start}
          </button>
        </div>
      </Form>
    </Dialog>
  );
}

function StartOrEnd({ club, info }: ClubProps) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  const isRunning = info.event?.status === "running";
  const isDue = isRunning ? info.event?.all_met : !info.event;
  return (
    <>
      <button class={isDue ? "button small primary" : "button small"} onClick={() => setOpen(true)}>
        {isRunning ? words().endEvent : words().startEvent}
      </button>
      {open && !isRunning && <StartDialog club={club} onClose={close} />}
      {open && isRunning && (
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

function Readiness({ club }: { club: LiveClub }) {
  const { submit, busy, failure } = useRequest();
  const ready = club.self.value?.ready ?? false;
  const room = club.ownEventRoom.value;
  if (room) {
    return (
      <div class="readiness row">
        <p>{words().gameUnderWay}</p>
        <a class="button primary" href={href(`r/${room}`)}>
          {t().resume}
        </a>
      </div>
    );
  }
  return (
    <>
      <div class="readiness row">
        <p role="status" class={ready ? "pulse" : undefined}>
          {ready ? words().waitingForPairing : words().pressReady}
        </p>
        <button
          class={ready ? "button" : "button primary"}
          aria-disabled={busy}
          onClick={() => submit({ type: "ready", club: club.code, ready: !ready })}
        >
          {ready ? words().pause : words().ready}
        </button>
      </div>
      <Problem failure={failure} />
    </>
  );
}

/** Of the members who have taken part, or are ready to. */
function YetToPlay({ club, info, meetings }: ClubProps & { meetings: readonly Wire.Meeting[] }) {
  const self = club.self.value?.player ?? "";
  const encounterOf = indexMeetings(meetings);
  const entered = new Set(info.event?.standings.map(({ player }) => player));
  const others = info.members.filter(
    ({ player, ready }) => player !== self && (ready ?? entered.has(player)),
  );
  const unmet = others.filter(({ player }) => !encounterOf(self, player));
  if (others.length === 0) return null;
  if (unmet.length === 0)
    return <p>{info.event?.all_met ? words().allMet : words().metEveryone}</p>;
  return (
    <p class="yet-to-play" tabIndex={0}>
      <strong>{words().yetToPlay(unmet.length)}</strong>{" "}
      {unmet
        .sort((a, b) => Number(b.online) - Number(a.online))
        .map(({ player, name, online }, index) => (
          <span key={player} class={online ? undefined : "muted"}>
            {index > 0 && ", "}
            <bdi>{name}</bdi>
            {!online && ` (${words().away})`}
          </span>
        ))}
    </p>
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

export function EventCard({ club, info }: ClubProps) {
  const { event } = info;
  const meetings = useMeetings(club, event);
  const isOrganiser = club.self.value?.organiser;
  const isRunning = event?.status === "running";
  const hasTable = event !== null && event.standings.length > 0;
  useStartAnnouncement(event?.id);
  if (!event && !isOrganiser) return null;

  return (
    <section class="card club-card stack" aria-label={words().event}>
      <div>
        <h2>{words().event}</h2>
        <p class="muted">{event ? eventTerms(event) : words().whatAnEventIs}</p>
      </div>
      {event && !isRunning && <Winner event={event} unfinished={club.hasEventGames.value} />}
      {(isRunning || club.ownEventRoom.value) && <Readiness club={club} />}
      {isRunning && meetings && <YetToPlay club={club} info={info} meetings={meetings} />}
      {hasTable && (
        <>
          <CrossTable standings={event.standings} meetings={meetings} />
          <small class="muted">{words().tieBreaks}</small>
        </>
      )}
      <div class="event-tools">
        {isOrganiser && <StartOrEnd club={club} info={info} />}
        {hasTable && <CsvButton event={event} />}
        {isOrganiser && event && (
          <a class="button small" href={href(`c/${info.club}/screen`)}>
            <Icon name="screen" />
            {words().projector}
          </a>
        )}
      </div>
    </section>
  );
}
