// How every screen shows an event: its name, terms and time, its winner, and the file of its results.
import { language } from "../app/settings";
import { notify } from "../app/Toast";
import type { EventInfo } from "../net/protocol";
import { requestAsPlayer } from "../player/key";
import { explain, t, terms } from "../text";
import { Icon } from "../ui/Icon";
import { Countdown } from "./Countdown";
import type { LiveClub } from "./live-club";
import type { Meeting } from "./meetings";
import { words } from "./words";

const WINNERS_NAMED = 3;

export function winnersText(names: readonly string[]): string {
  if (names.length === 0) return words().noResults;
  return names.length > WINNERS_NAMED ? words().manyWinners(names.length) : words().winners(names);
}

export function eventTitle({ name, per_move_ms }: EventInfo): string {
  return name ?? (per_move_ms ? words().kinds.league : words().roundRobin);
}

export function eventTerms({ variant = "standard", clock, sharp, per_move_ms }: EventInfo): string {
  return terms({ variant, time_control: clock ?? null, sharp, per_move_ms });
}

export function EventClock({ club }: { club: LiveClub }) {
  const until = club.eventEndsAt.value;
  return until === undefined ? null : <Countdown until={until} say={t().timeLeft} />;
}

/** Once the event is over or all have met. Nobody has won while games that count are under way. */
export function Winner({ event, meetings }: { event: EventInfo; meetings: readonly Meeting[] }) {
  const best = event.standings.filter(({ rank, games }) => rank === 1 && games > 0);
  const names = best.map(({ name }) => name);
  if (event.status === "running") {
    // In a live event the first two to finish have "all met" until a third presses Ready.
    const verdict = event.per_move_ms ? winnersText(names) : "";
    return event.all_met ? <p class="all-met">{`${words().allMet} ${verdict}`}</p> : null;
  }
  if (meetings.some(({ result }) => !result)) return <p>{words().lastGames}</p>;
  return <p class="winner">{winnersText(names)}</p>;
}

/** A plain link would not do, since the request must carry the player's key in a header. */
async function saveCsv({ id, started_at }: EventInfo): Promise<void> {
  const { value: file, failure } = await requestAsPlayer<Blob>(
    `events/${id}.csv?language=${language.value}`,
  );
  if (failure) {
    notify(explain(failure));
    return;
  }
  const day = new Date(started_at).toLocaleDateString("sv"); // Swedish writes 2026-12-31.
  const link = { href: URL.createObjectURL(file), download: `kono-${day}.csv` };
  Object.assign(document.createElement("a"), link).click();
}

export function CsvButton({ event }: { event: EventInfo }) {
  return (
    <button class="button small" onClick={() => void saveCsv(event)}>
      <Icon name="download" />
      {words().downloadCsv}
    </button>
  );
}
