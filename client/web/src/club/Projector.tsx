// /c/CODE/screen: the table, the boards and the way in, all in one window. It only watches.
import { href } from "../app/router";
import type { ClubBoard, ClubMessage } from "../net/protocol";
import { QrCode } from "../ui/Share";
import { TimeLeft } from "../ui/TimeLeft";
import { Boards } from "./Boards";
import { CrossTable, MOST_WITH_CELLS } from "./CrossTable";
import { newsText, type ClubProps, type LiveClub } from "./live-club";
import { underWay, useMeetings, type EventProps, type Meeting } from "./meetings";
import { EventClock, eventTerms, eventTitle, Winner } from "./Results";
import { words } from "./words";

const MOST_IN_ONE_COLUMN = 16;
/** A league has five games for every two players, whose deadlines could not all be read. */
const MOST_LEAGUE_BOARDS = 12;
/** At most how wide a row's rank and totals are, its name, and each of its cells. */
const TOTALS_EMS = 14;
const NAME_EMS = 9;
const CELL_EMS = 2.3;
/** The upright names over the cells are as tall as this many rows. */
const HEADING_ROWS = 3;

function Tables({ club, event, meetings }: EventProps) {
  const { standings } = event;
  const hasCells = standings.length <= MOST_WITH_CELLS;
  const tables = standings.length > MOST_IN_ONE_COLUMN ? 2 : 1;
  const rows = Math.ceil(standings.length / tables);
  const nameEms = Math.min(Math.max(...standings.map(({ name }) => name.length)), NAME_EMS);
  const ems = tables * (TOTALS_EMS + nameEms) + (hasCells ? rows * CELL_EMS : 0);
  const news = club.chat.value.findLast(({ news, at }) => news && at >= event.started_at);
  return (
    <div>
      <div class="tables" style={{ "--rows": rows + (hasCells ? HEADING_ROWS : 1), "--ems": ems }}>
        <CrossTable
          standings={standings.slice(0, rows)}
          meetings={hasCells ? meetings : undefined}
        />
        {tables > 1 && (
          <CrossTable standings={standings.slice(rows)} label={`${words().crossTable} 2`} />
        )}
      </div>
      <p class={news ? "footnote" : "footnote muted"}>
        {news ? newsText(news) : words().tieBreaks}
      </p>
    </div>
  );
}

function AllBoards({ club, league }: { club: LiveClub; league: readonly Meeting[] }) {
  const dueIn = new Map(league.map(({ room, due }) => [room, due]));
  const dueAt = ({ room }: ClubBoard) => dueIn.get(room) ?? 0;
  const boards = club.boards.value
    .toSorted((a, b) => dueAt(a) - dueAt(b))
    .slice(0, league.length > 0 ? MOST_LEAGUE_BOARDS : undefined);
  const rows = Math.ceil(boards.length / Math.round(Math.sqrt(boards.length * 2)));
  if (boards.length === 0) return <p class="games muted">{words().noLiveGames}</p>;
  const layout = {
    "--columns": Math.ceil(boards.length / rows),
    "--rows": rows,
    "--lines": league.length > 0 ? 3 : 2,
  };
  const deadline = (board: ClubBoard) =>
    dueAt(board) > 0 && (
      <p class="one-line muted">
        <TimeLeft until={dueAt(board)} />
      </p>
    );
  return (
    <div class="games" style={layout}>
      <Boards boards={boards} tools={deadline} />
    </div>
  );
}

/** The home page's code box takes the club's code, which is easier to copy than its link. */
function WayIn({ info: { link, club } }: { info: ClubMessage }) {
  return (
    <div class="way-in">
      <p class="muted">{words().scanOrType}</p>
      <p class="address" translate={false}>
        {link.replace(/^https?:\/\/|\/c\/\w+$/g, "")}
      </p>
      <p class="code" translate={false}>
        {club.replace(/.{4}(?=.)/g, "$& ")}
      </p>
    </div>
  );
}

export function Projector(props: ClubProps) {
  const { club, info } = props;
  const { event, members } = info;
  const meetings = useMeetings(props);
  const league = event?.per_move_ms && meetings ? underWay(meetings) : [];
  const facts = [
    words().hereCount(members.filter(({ online }) => online).length, members.length),
    event && `${eventTitle(event)} · ${eventTerms(event)}`,
    league.length > 0 && words().liveCount(league.length),
  ];
  return (
    <div class="projector">
      <header class="row">
        <div>
          <h1 class="one-line">
            <a href={href(`c/${info.club}`)}>{info.name}</a>
          </h1>
          <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
          <EventClock club={club} />
          {event && meetings && <Winner event={event} meetings={meetings} />}
        </div>
        <WayIn info={info} />
        <QrCode text={info.link} />
      </header>
      {event && event.standings.length > 0 && (
        <Tables {...props} event={event} meetings={meetings ?? []} />
      )}
      <AllBoards club={club} league={league} />
    </div>
  );
}
