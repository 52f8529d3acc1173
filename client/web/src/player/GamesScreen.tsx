// /games: every game of the player, a page at a time, and the score against each opponent.
import { useState } from "preact/hooks";
import { href, type Address } from "../app/router";
import { useTabTitle } from "../app/tab";
import { ListNote } from "../home/YourGames";
import type { GamePage, Scores } from "../net/protocol";
import { Trend } from "../study/Trend";
import { nameOf, t } from "../text";
import { Problem } from "../ui/Problem";
import { BorrowedSeats, borrowedRooms } from "./BorrowedSeats";
import { GameRow } from "./GameRow";
import { games, isOpen, listed, type ListedGame } from "./games";
import { usePlayerQuery } from "./hooks";
import { words } from "./words";

const SCORES_AT_FIRST = 8;

function ScoreTable({ finished }: { finished: string }) {
  const [showsAll, showAll] = useState(false);
  const { value, failure } = usePlayerQuery<Scores>("me/scores", finished);
  if (!value?.scores.length) return <Problem failure={failure} />;
  const scores = showsAll ? value.scores : value.scores.slice(0, SCORES_AT_FIRST);
  return (
    <section class="card listing" aria-label={words().scores}>
      <h2>{words().scores}</h2>
      <table class="scores">
        <thead>
          <tr>
            {words().scoreColumns.map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {scores.map(({ opponent, wins, draws, losses }, index) => (
            <tr key={index}>
              <th scope="row">{nameOf(opponent, "black")}</th>
              <td>{wins}</td>
              <td>{draws}</td>
              <td>{losses}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {scores.length < value.scores.length && (
        <button class="button" onClick={() => showAll(true)}>
          {t().more}
        </button>
      )}
    </section>
  );
}

function Page({ entries, next }: { entries: readonly ListedGame[]; next: string | null }) {
  if (entries.length === 0 && next === null) return null;
  return (
    <section class="card listing" aria-label={words().earlierGames}>
      <h2>{words().earlierGames}</h2>
      <ul>
        {entries.map((game) => (
          <GameRow key={game.id} game={game} />
        ))}
      </ul>
      {next !== null && (
        <a class="button" href={href(`games?before=${encodeURIComponent(next)}`)}>
          {words().olderGames}
        </a>
      )}
    </section>
  );
}

/** What waits comes first, since a notice leads here, and the long list of results comes last. */
function FirstPage() {
  const { entries = [], next = null } = games.value ?? {};
  const open = entries.filter(isOpen);
  const finished = entries
    .flatMap(({ id, result }) => (result ? id : []))
    .sort()
    .join();
  const isEmpty = open.length + borrowedRooms.value.length === 0;
  return (
    <>
      <ListNote />
      {games.value && isEmpty && <p class="muted">{t().noGamesYet}</p>}
      {!isEmpty && (
        <section class="card listing" aria-label={t().yourGames}>
          <ul>
            {open.map((game) => (
              <GameRow key={game.id} game={game} />
            ))}
            <BorrowedSeats />
          </ul>
        </section>
      )}
      {finished && <Trend finished={finished} />}
      <ScoreTable finished={finished} />
      <Page entries={entries.slice(open.length)} next={next} />
    </>
  );
}

function OlderPage({ before }: { before: string }) {
  const route = `me/games?ended=1&before=${encodeURIComponent(before)}`;
  const { value, failure } = usePlayerQuery<GamePage>(route);
  if (!value) return failure ? <Problem failure={failure} /> : <p class="muted">{t().loading}</p>;
  const live = (id: string) => games.value?.entries.find((game) => game.id === id);
  return (
    <Page entries={value.games.map((game) => live(game.id) ?? listed(game))} next={value.next} />
  );
}

export function GamesScreen({ at }: { at: Address }) {
  const before = at.query.get("before");
  useTabTitle(t().yourGames);
  return (
    <div class="column">
      <header>
        <h1>{t().yourGames}</h1>
        <a href={href(before ? "games" : "me")}>
          {before ? words().latestGames : t().nameAndDevices}
        </a>
      </header>
      {before ? <OlderPage before={before} /> : <FirstPage />}
    </div>
  );
}
