// The challenges that the player has sent in a club, and what has become of them.
import { useLayoutEffect } from "preact/hooks";
import { href, navigate } from "../app/router";
import { playSound } from "../app/sound";
import type { ClubMessage } from "../net/protocol";
import { challengesSent, games, type ListedGame } from "../player/games";
import { DAY_MS, t, terms } from "../text";
import { wasDeclined } from "./news";
import { words } from "./words";

/** A challenger may wait here for the answer, and must not miss the start of their clock. */
function openAcceptedChallenges(): () => void {
  let awaited: readonly string[] = [];
  return games.subscribe((known) => {
    const entries = known?.entries ?? [];
    const begun = entries.find(({ id, status }) => status === "playing" && awaited.includes(id));
    awaited = entries
      .filter(({ status, invited, per_move_ms }) => status === "waiting" && invited && !per_move_ms)
      .map(({ id }) => id);
    if (!begun) return;
    playSound("attention");
    navigate(`r/${begun.room}`);
  });
}

function isNews(game: ListedGame): boolean {
  if (game.status === "waiting") return true;
  return wasDeclined(game) && Date.now() - (game.ended_at ?? 0) < DAY_MS;
}

export function Challenges({ info }: { info: ClubMessage }) {
  useLayoutEffect(openAcceptedChallenges, []);
  const sent = challengesSent.value.filter((game) => game.club_id === info.club_id && isNews(game));
  if (sent.length === 0) return null;
  return (
    <section class="card listing" aria-label={words().yourChallenges}>
      <h2>{words().yourChallenges}</h2>
      <ul>
        {sent.map((game) => (
          <li key={game.id}>
            <div>
              <strong>{game.invited?.name}</strong>
              <small>
                {`${game.status === "waiting" ? words().notAnswered : words().declined} · ${terms(game)}`}
              </small>
            </div>
            {game.status === "waiting" && (
              <a class="button" href={href(`r/${game.room}`)}>
                {t().open}
              </a>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}
