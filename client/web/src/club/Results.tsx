// What an event came to: its winner, and the file of its results.
import { notify } from "../app/Toast";
import type { EventInfo } from "../net/protocol";
import { requestAsPlayer } from "../player/key";
import { explain, terms } from "../text";
import { Icon } from "../ui/Icon";
import { words } from "./words";

const WINNERS_NAMED = 3;

export function winnersText(names: readonly string[]): string {
  if (names.length === 0) return words().noResults;
  return names.length > WINNERS_NAMED ? words().manyWinners(names.length) : words().winners(names);
}

export function eventTerms({ variant = "standard", clock, sharp }: EventInfo): string {
  return terms({ variant, time_control: clock ?? null, sharp });
}

/** For an event that is over. Nobody has won while games that count are under way. */
export function Winner({ event, unfinished }: { event: EventInfo; unfinished?: boolean }) {
  const best = event.standings.filter(({ rank, games }) => rank === 1 && games > 0);
  if (unfinished) return <p>{words().lastGames}</p>;
  return <p class="winner">{winnersText(best.map(({ name }) => name))}</p>;
}

/** A plain link would not do, since the request must carry the player's key in a header. */
async function saveCsv({ id, started_at }: EventInfo): Promise<void> {
  const { value: file, failure } = await requestAsPlayer<Blob>(`events/${id}.csv`);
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
