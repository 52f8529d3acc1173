// The player's games on the home page: those that are open, then the latest few others.
import { href } from "../app/router";
import { BorrowedSeats, borrowedRooms } from "../player/BorrowedSeats";
import { ChatAppNote } from "../player/ChatAppNote";
import { GameRow } from "../player/GameRow";
import { games, gamesFailure, isOpen } from "../player/games";
import { online } from "../player/session";
import { t } from "../text";
import { Problem } from "../ui/Problem";

const OPEN_SHOWN = 10;
const FINISHED_SHOWN = 3;

/** Why the list is missing, or may be out of date. */
export function ListNote() {
  if (gamesFailure.value) return <Problem failure={gamesFailure.value} />;
  if (!games.value) return <p class="muted">{t().loading}</p>;
  return online.value ? null : <p class="muted">{t().reconnecting}</p>;
}

export function YourGames() {
  const all = games.value?.entries ?? [];
  const open = all.filter(isOpen);
  const shown = [
    ...open.slice(0, OPEN_SHOWN),
    ...all.slice(open.length, open.length + FINISHED_SHOWN),
  ];
  if (all.length + borrowedRooms.value.length === 0) return null;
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
        <BorrowedSeats />
      </ul>
      {all.length > 0 && <ChatAppNote />}
    </section>
  );
}
