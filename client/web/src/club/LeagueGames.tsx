// A league's games that are under way: whose turn it is in each, and how long they have left.
import { useState } from "preact/hooks";
import { href } from "../app/router";
import { opponent } from "../board/notation";
import type { EventInfo } from "../net/protocol";
import { me } from "../player/session";
import { t } from "../text";
import { TimeLeft } from "../ui/TimeLeft";
import { namesAt, sideOf, underWay, type EventProps, type Meeting } from "./meetings";
import { Name } from "./Name";
import { words } from "./words";

const GAMES_AT_FIRST = 6;

const ourSide = (meeting: Meeting) => sideOf(meeting, me.value?.player);

/** The player's own games come first, led by those that wait for them. */
function rank(meeting: Meeting): number {
  const side = ourSide(meeting);
  return side ? Number(side !== meeting.turn) : 2;
}

function Row({ meeting, event }: { meeting: Meeting; event: EventInfo }) {
  const { room, turn = "black", due } = meeting;
  const players = namesAt(meeting, event);
  const side = ourSide(meeting);
  const waits = side === turn;
  return (
    <li class={waits ? "game-row waits" : "game-row"}>
      <div>
        <strong class="versus">
          <Name>{side ? words().youInGame : players.black.name}</Name>
          <span>{t().versus}</span>
          <Name>{players[side ? opponent(side) : "white"].name}</Name>
        </strong>
        <small class="news">{waits ? t().yourTurn : words().turnOf(players[turn].name)}</small>
        <small>{due !== undefined && <TimeLeft until={due} />}</small>
      </div>
      <a
        class={waits ? "button primary" : "button"}
        href={href(`r/${room}${side ? "" : "?watch"}`)}
      >
        {waits ? t().play : side ? t().open : t().watch}
      </a>
    </li>
  );
}

export function LeagueGames({ event, meetings }: EventProps) {
  const [all, setAll] = useState(false);
  const games = underWay(meetings).sort((a, b) => rank(a) - rank(b));
  const shown = all ? games : games.slice(0, GAMES_AT_FIRST);
  if (games.length === 0) return null;
  return (
    <section class="card listing" aria-label={words().leagueGames}>
      <h2>{words().leagueGames}</h2>
      <ul>
        {shown.map((meeting) => (
          <Row key={meeting.game} meeting={meeting} event={event} />
        ))}
      </ul>
      {shown.length < games.length && (
        <button class="text-button" onClick={() => setAll(true)}>
          {words().allGames(games.length)}
        </button>
      )}
    </section>
  );
}
