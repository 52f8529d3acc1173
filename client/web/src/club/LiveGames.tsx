// The games that are under way in a club. An organiser can end those of the event.
import { useState } from "preact/hooks";
import { smallScreen } from "../app/settings";
import type { ClubBoard } from "../net/protocol";
import { Boards } from "./Boards";
import { Decide } from "./Decide";
import type { ClubProps } from "./live-club";
import { words } from "./words";

/** On a phone the table, the members and the chat are below the boards, and must stay within reach. */
const BOARDS_ON_A_PHONE = 6;

export function LiveGames({ club, info }: ClubProps) {
  const [deciding, setDeciding] = useState<string>();
  // A league's games have a list of their own.
  const isLeague = info.event?.per_move_ms !== undefined;
  const boards = club.boards.value.filter(({ in_event }) => !(isLeague && in_event));
  const [all, setAll] = useState(false);
  const shown = all || !smallScreen.value ? boards : boards.slice(0, BOARDS_ON_A_PHONE);
  const chosen = boards.find(({ room }) => room === deciding);
  const isOrganiser = club.self.value?.organiser;
  const tools = ({ in_event, room }: ClubBoard) =>
    isOrganiser &&
    in_event && (
      <button class="text-button" onClick={() => setDeciding(room)}>
        {words().decide}
      </button>
    );

  if (isLeague && boards.length === 0) return null;
  return (
    <section class="card club-card stack" aria-label={words().liveGames}>
      <h2>{words().liveGames}</h2>
      {boards.length === 0 ? (
        <p class="muted">{words().noLiveGames}</p>
      ) : (
        <Boards boards={shown} tools={tools} />
      )}
      {shown.length < boards.length && (
        <button class="text-button" onClick={() => setAll(true)}>
          {words().allGames(boards.length)}
        </button>
      )}
      {chosen && (
        <Decide
          club={club}
          room={chosen.room}
          players={chosen.players}
          onClose={() => setDeciding(undefined)}
        />
      )}
    </section>
  );
}
