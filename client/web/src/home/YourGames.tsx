// The rooms in which this browser holds a seat: all that are unfinished, then the latest others.
import { useEffect } from "preact/hooks";
import { href } from "../app/router";
import { useRoomSummary } from "../net/queries";
import { heldRooms, noteMissing, type HeldRoom } from "../room/seats";
import { t, terms, versus } from "../text";

const FINISHED_SHOWN = 3;

function Unfinished({ held }: { held: HeldRoom }) {
  const { code, side, credentials } = held;
  const { value: summary, failure } = useRoomSummary(code);
  const gone = failure?.code === "no_such_room";
  useEffect(() => {
    if (summary ?? gone) noteMissing(code, gone);
  }, [code, summary, gone]);
  if (held.missingSince !== undefined) return null;

  const ourTurn = summary?.turn === side && side !== undefined && credentials.length === 1;
  return (
    <li>
      <div>
        <strong>{summary ? versus(summary.players) : code}</strong>
        <small>
          {summary &&
            `${ourTurn ? t().yourTurn : t().statuses[summary.status]} · ${terms(summary)}`}
        </small>
      </div>
      <a class={ourTurn ? "button primary" : "button"} href={href(`r/${code}`)}>
        {summary?.status === "over" ? t().open : t().resume}
      </a>
    </li>
  );
}

export function YourGames() {
  const rooms = heldRooms.value;
  const finished = rooms.flatMap((room) => room.finished ?? []).slice(0, FINISHED_SHOWN);
  return (
    <section class="card listing" aria-label={t().yourGames}>
      <h2>{t().yourGames}</h2>
      {rooms.every((room) => room.missingSince !== undefined) && (
        <p class="muted">{t().noGamesYet}</p>
      )}
      <ul>
        {rooms.map((room) => !room.finished && <Unfinished key={room.code} held={room} />)}
        {finished.map(({ game, title }) => (
          <li key={game}>
            <div>
              <strong>{title}</strong>
              <small>{t().statuses.over}</small>
            </div>
            <a class="button" href={href(`g/${game}`)}>
              {t().review}
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
