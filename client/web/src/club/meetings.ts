// The games of an event, which are fetched apart from its standings.
import { useMemo } from "preact/hooks";
import { opponent, SIDES } from "../board/notation";
import type * as Wire from "../net/protocol";
import { usePlayerQuery } from "../player/hooks";
import type { ClubProps } from "./live-club";

export interface Meeting extends Wire.Meeting {
  /** In a league, the deadline of the next move by this device's clock. */
  due?: number;
}

/** Those of the latest event, fetched again whenever the club shows that one has changed. */
export function useMeetings({ club, info }: ClubProps): readonly Meeting[] | undefined {
  const { event } = info;
  const lines = event?.standings.map(({ player, games, points }) => [player, games, points]);
  const boards = event?.per_move_ms ? club.eventMoves : club.rooms;
  // The club's code admits a projector, which is no member.
  const route = event && `events/${event.id}?club=${info.club}`;
  const { value: table } = usePlayerQuery<Wire.CrossTable>(
    route,
    `${boards.value} ${lines?.join()}`,
  );
  return useMemo(
    () =>
      table?.meetings.map((meeting) => {
        const left = meeting.move_left_ms;
        return left === undefined ? meeting : { ...meeting, due: Date.now() + left };
      }),
    [table],
  );
}

export function sideOf({ players }: Meeting, player: string | undefined): Wire.Side | undefined {
  return SIDES.find((side) => players[side] === player);
}

/** The most urgent first. */
export function underWay(meetings: readonly Meeting[]): Meeting[] {
  return meetings.filter(({ result }) => !result).sort((a, b) => (a.due ?? 0) - (b.due ?? 0));
}

export function namesAt({ players }: Meeting, { standings }: Wire.EventInfo) {
  const nameOf = (id: string) => standings.find(({ player }) => player === id)?.name ?? "";
  return { black: { name: nameOf(players.black) }, white: { name: nameOf(players.white) } };
}

export interface Encounter {
  meeting: Meeting;
  side: Wire.Side;
}

/** Looks up the game of a player against another, and the side that the first had in it. */
export function indexMeetings(meetings: readonly Meeting[]) {
  const byPair = new Map<string, Encounter>();
  for (const meeting of meetings) {
    const { players } = meeting;
    for (const side of SIDES) {
      byPair.set(`${players[side]} ${players[opponent(side)]}`, { meeting, side });
    }
  }
  return (player: string, other: string) => byPair.get(`${player} ${other}`);
}

/** What the parts of a club's screens that show its latest event are given. */
export interface EventProps extends ClubProps {
  event: Wire.EventInfo;
  meetings: readonly Meeting[];
}
