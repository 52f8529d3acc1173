// A game in the list of games, or a room with its present game.
import { useState } from "preact/hooks";
import { href } from "../app/router";
import type { HostGame } from "../net/protocol";
import { outcome, t, versus } from "../text";
import { Dialog } from "../ui/Dialog";
import { remove } from "./api";
import { Chat } from "./Chat";
import { DeleteButton } from "./DeleteButton";
import { listPath, Summary } from "./List";
import { dateOf, words } from "./words";

export function GameRow({ game }: { game: HostGame }) {
  const [managing, setManaging] = useState(false);
  const { id, room, players, result } = game;
  const status = t().statuses[players.black && players.white ? "playing" : "waiting"];
  return (
    <>
      <Summary
        title={versus(players)}
        tag={!result && status}
        details={[room, dateOf(game.started_at), result ? outcome(result) : ""]}
      />
      <a class="button" href={href(result ? `g/${id}` : `r/${room}?watch`)}>
        {result ? t().review : t().watch}
      </a>
      <button class="button" onClick={() => setManaging(true)}>
        {words().manage}
      </button>
      {managing && (
        <Dialog title={words().room(room)} onClose={() => setManaging(false)}>
          <p>{versus(players)}</p>
          <div class="buttons">
            <a class="button" href={href(listPath("games", room))}>
              {words().itsGames}
            </a>
            <DeleteButton
              label={words().closeRoom}
              question={words().closeRoomQuestion(room)}
              consequence={words().closeRoomDetail}
              action={() => remove(`rooms/${room}`)}
              onDone={() => setManaging(false)}
            />
          </div>
          <Chat of={`rooms/${room}`} />
        </Dialog>
      )}
    </>
  );
}
