// What concerns the whole database: a backup, deleting what is old, and the host's own link.
import { useState } from "preact/hooks";
import type { Answer } from "../net/api";
import type { HostBackups, HostPurge } from "../net/protocol";
import { dateOf } from "../text";
import { Problem } from "../ui/Problem";
import { fetchBackup, hostKey, remove, useAction } from "./api";
import { DeleteButton, EraseBackups } from "./DeleteButton";
import { words } from "./words";

const YEAR_MS = 365 * 24 * 60 * 60 * 1000;
/** The browser reads the file after the click, and does not say when it has. */
const SAVING_MS = 60_000;

const dayOf = (time: number) => new Date(time).toISOString().slice(0, 10);

function save(backup: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(backup);
  link.download = `kono-${dayOf(Date.now())}.db`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), SAVING_MS);
}

function Backup({ backups }: { backups: HostBackups }) {
  const { run, busy, failure } = useAction();
  return (
    <section class="stack">
      <h2>{words().backup}</h2>
      <p class="muted">{words().backupDetail}</p>
      <Problem failure={failure} />
      <button class="button primary" aria-disabled={busy} onClick={() => run(fetchBackup, save)}>
        {busy ? words().preparing : words().downloadBackup}
      </button>
      <EraseBackups backups={backups} />
    </section>
  );
}

function Purge() {
  const [day, setDay] = useState(dayOf(Date.now() - YEAR_MS));
  const [games, setGames] = useState<number>();
  const midnight = new Date(`${day}T00:00`).getTime();

  /** The server deletes a little for each request, so that games go on meanwhile. */
  async function purge(): Promise<Answer<number>> {
    for (let from = "", deleted = 0; ;) {
      const step = await remove<HostPurge>(`history?before=${midnight}&from=${from}`);
      if (step.failure) return step;
      setGames((deleted += step.value.games));
      if (step.value.next === null) return { value: deleted };
      from = step.value.next;
    }
  }

  return (
    <section class="stack">
      <h2>{words().purge}</h2>
      <p class="muted">{words().purgeDetail}</p>
      <div class="inline-field">
        <input
          type="date"
          aria-label={words().purge}
          value={day}
          onInput={(event) => setDay(event.currentTarget.value)}
        />
        {midnight >= 0 && (
          <DeleteButton
            label={words().delete}
            question={words().purgeQuestion(dateOf(midnight))}
            consequence={words().purgeDetail}
            action={purge}
            report={words().gamesDeleted}
          />
        )}
      </div>
      {games !== undefined && <p role="status">{words().gamesDeleted(games)}</p>}
    </section>
  );
}

export function Data({ backups }: { backups: HostBackups }) {
  return (
    <div class="host-data">
      <Backup backups={backups} />
      <Purge />
      <section class="stack">
        <h2>{words().yourLink}</h2>
        <p class="muted">{words().yourLinkDetail}</p>
        <code>kono-server host-link --replace</code>
        <button class="button" onClick={() => hostKey.update(() => null)}>
          {words().forgetLink}
        </button>
      </section>
    </div>
  );
}
