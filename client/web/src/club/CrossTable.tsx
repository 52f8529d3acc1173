// An event's standings, with a cell for each pair that opens their game.
import { href } from "../app/router";
import type * as Wire from "../net/protocol";
import { me } from "../player/session";
import { t } from "../text";
import { indexMeetings, type Encounter } from "./meetings";
import { Name } from "./Name";
import { points, words } from "./words";

/** With more players the cells are mostly empty, and too small to read from across a room. */
export const MOST_WITH_CELLS = 12;

// The cells are made by plain functions, since 64 players have 4,096 of them.
function gameLink({ meeting, side }: Encounter, row: Wire.Standing, column: Wire.Standing) {
  const { result, game, room } = meeting;
  const score = result && points(result.winner ? Number(result.winner === side) : 0.5);
  if (room === null) return score;
  return (
    <a
      class={result ? (result.winner === side ? "won" : undefined) : "live"}
      href={href(result ? `g/${game}` : `r/${room}?watch`)}
      title={words().cell(row.name, column.name, score ?? t().statuses.playing)}
      aria-label={words().cell(row.name, column.name, score ?? t().statuses.playing)}
      // Tab stops only in the player's own row. The lists of games lead to the others.
      tabIndex={row.player === me.value?.player ? undefined : -1}
    >
      {score ?? "•"}
    </a>
  );
}

interface Props {
  standings: readonly Wire.Standing[];
  /** Without them, there are only the totals. */
  meetings?: readonly Wire.Meeting[];
  label?: string;
}

export function CrossTable({ standings, meetings, label = words().crossTable }: Props) {
  const { columns } = words();
  const opponents = meetings ? standings : [];
  const encounterOf = indexMeetings(meetings ?? []);

  function cell(row: Wire.Standing, column: Wire.Standing) {
    const encounter = encounterOf(row.player, column.player);
    return (
      <td class={row === column ? "cell self" : "cell"}>
        {encounter && gameLink(encounter, row, column)}
      </td>
    );
  }

  return (
    <div class="cross-table" role="region" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th class="who">{columns.name}</th>
            <th>{columns.points}</th>
            <th>{columns.games}</th>
            <th>{columns.tieBreak}</th>
            {opponents.map(({ name }) => (
              <th class="cell" title={name}>
                <Name>{name}</Name>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {standings.map((row) => (
            <tr key={row.player} class={row.player === me.value?.player ? "ours" : undefined}>
              <th class="who" scope="row" title={row.name}>
                <span class="rank">{row.rank}</span>
                <Name>{row.name}</Name>
              </th>
              <td class="total">{points(row.points)}</td>
              <td>{row.games}</td>
              <td class="muted">{row.tie_break}</td>
              {opponents.map((column) => cell(row, column))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
