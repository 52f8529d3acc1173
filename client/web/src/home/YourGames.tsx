// The player's games on the home page: those that are open, then the latest few others.
import { useEffect } from "preact/hooks";
import { href } from "../app/router";
import { useRoomSummary } from "../net/queries";
import { ChatAppNote } from "../player/ChatAppNote";
import { GameRow } from "../player/GameRow";
import { gameIn, games, gamesFailure } from "../player/games";
import { online } from "../player/session";
import { heldRooms, noteMissing, type HeldRoom } from "../room/seats";
import { t, terms, versus } from "../text";
import { Problem } from "../ui/Problem";

const OPEN_SHOWN = 10;
const FINISHED_SHOWN = 3;

/** A seat that came by a link and is not the player's, so the server's list lacks it. */
function BorrowedSeat({ held: { code } }: { held: HeldRoom }) {
  const { value: summary, failure } = useRoomSummary(code);
  const gone = failure?.code === "no_such_room";
  useEffect(() => {
    if (summary ?? gone) noteMissing(code, gone);
  }, [code, summary, gone]);
  if (!summary || summary.status === "over") return null;
  return (
    <li>
      <div>
        <strong>{versus(summary.players)}</strong>
        <small>
          {t().statuses[summary.status]} · {terms(summary)}
        </small>
      </div>
      <a class="button" href={href(`r/${code}`)}>
        {t().resume}
      </a>
    </li>
  );
}

/** Why the list is missing, or may be out of date. */
export function ListNote() {
  if (gamesFailure.value) return <Problem failure={gamesFailure.value} />;
  if (!games.value) return <p class="muted">{t().loading}</p>;
  return online.value ? null : <p class="muted">{t().reconnecting}</p>;
}

export function YourGames() {
  const all = games.value?.entries ?? [];
  const open = all.filter(({ waits, status }) => waits || status !== "over");
  const shown = all.slice(0, Math.min(open.length + FINISHED_SHOWN, OPEN_SHOWN));
  const borrowed = heldRooms.value.filter(
    ({ code, owner, finished }) => owner === "other" && !finished && !gameIn(code),
  );
  if (all.length + borrowed.length === 0) return null;
  return (
    <section class="card listing your-games" aria-label={t().yourGames}>
      <header>
        <h2>{t().yourGames}</h2>
        {(all.length > open.length || all.length > shown.length) && (
          <a href={href("games")}>{t().allGames}</a>
        )}
      </header>
      <ListNote />
      <ul>
        {shown.map((game) => (
          <GameRow key={game.id} game={game} />
        ))}
        {borrowed.map((held) => (
          <BorrowedSeat key={held.code} held={held} />
        ))}
      </ul>
      {all.length > 0 && <ChatAppNote />}
    </section>
  );
}
