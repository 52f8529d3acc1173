// /c/CODE/screen: the table, every board and the QR code, all in one window.
import { href } from "../app/router";
import type { EventInfo } from "../net/protocol";
import { QrCode } from "../ui/Share";
import { Boards } from "./Boards";
import { CrossTable, useMeetings } from "./CrossTable";
import type { ClubProps, LiveClub } from "./live-club";
import { eventTerms, Winner } from "./Results";
import { words } from "./words";

/** With more players, the cells could not be read from across a room, so only totals are shown. */
const MOST_WITH_CELLS = 12;
const MOST_IN_ONE_COLUMN = 16;
/** At most how wide a row's rank and totals are, its name, and each of its cells. */
const TOTALS_EMS = 14;
const NAME_EMS = 9;
const CELL_EMS = 2.3;

function Tables({ club, event }: { club: LiveClub; event: EventInfo }) {
  const { standings } = event;
  const meetings = useMeetings(club, standings.length > MOST_WITH_CELLS ? null : event);
  const tables = standings.length > MOST_IN_ONE_COLUMN ? 2 : 1;
  const rows = Math.ceil(standings.length / tables);
  const nameEms = Math.min(Math.max(...standings.map(({ name }) => name.length)), NAME_EMS);
  const ems = tables * (TOTALS_EMS + nameEms) + (meetings ? rows * CELL_EMS : 0);
  return (
    <div>
      <div class="tables" style={{ "--rows": rows, "--ems": ems }}>
        <CrossTable standings={standings.slice(0, rows)} meetings={meetings} />
        {tables > 1 && (
          <CrossTable standings={standings.slice(rows)} label={`${words().crossTable} 2`} />
        )}
      </div>
      <p class="muted tie-breaks">{words().tieBreaks}</p>
    </div>
  );
}

function AllBoards({ club }: { club: LiveClub }) {
  const boards = club.boards.value;
  const columns = Math.round(Math.sqrt(boards.length * 2));
  const rows = Math.ceil(boards.length / columns);
  if (boards.length === 0) return <p class="games muted">{words().noLiveGames}</p>;
  return (
    <div class="games" style={{ "--columns": Math.ceil(boards.length / rows), "--rows": rows }}>
      <Boards boards={boards} />
    </div>
  );
}

export function Projector({ club, info }: ClubProps) {
  const { event, members } = info;
  const here = members.filter(({ online }) => online).length;
  return (
    <div class="projector">
      <header class="row">
        <div>
          <h1 class="one-line">
            <a href={href(`c/${info.club}`)}>{info.name}</a>
          </h1>
          <p class="muted">
            {words().hereCount(here, members.length)}
            {event && ` · ${words().event} · ${eventTerms(event)}`}
            {event?.status === "running" && event.all_met && ` · ${words().allMet}`}
          </p>
          {event?.status === "over" && (
            <Winner event={event} unfinished={club.hasEventGames.value} />
          )}
        </div>
        <p class="address">
          <strong>{words().scanToJoin}</strong>
          <br />
          {info.link}
        </p>
        <QrCode text={info.link} />
      </header>
      {event && event.standings.length > 0 && <Tables club={club} event={event} />}
      <AllBoards club={club} />
    </div>
  );
}
