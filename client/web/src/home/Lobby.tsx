// The public rooms, kept up to date.
import { useEffect, useState } from "preact/hooks";
import { href, navigate } from "../app/router";
import { Diagram } from "../board/Picture";
import type { RoomSummary } from "../net/protocol";
import { gameIn } from "../player/games";
import { takeName } from "../player/name";
import { listen, reconnect, send } from "../player/session";
import { askForSeat, credentialsFor } from "../room/seats";
import { t, terms, versus } from "../text";

const LIST_ID = "list";

function usePublicRooms(): readonly RoomSummary[] {
  const [rooms, setRooms] = useState<readonly RoomSummary[]>([]);
  useEffect(() => {
    const stop = listen({
      onOpen: () => send({ type: "list", id: LIST_ID, subscribe: true }),
      onDrop: () => setRooms([]),
      onMessage(message) {
        if (message.type === "rooms") setRooms(message.rooms);
        else if (message.type === "error" && message.id === LIST_ID) reconnect();
      },
    });
    return () => {
      stop();
      send({ type: "list", id: LIST_ID, subscribe: false });
    };
  }, []);
  return rooms;
}

function EnterButton({ summary: { room, status } }: { summary: RoomSummary }) {
  const ours = credentialsFor(room).length > 0 || gameIn(room) !== undefined;
  if (ours || status !== "waiting") {
    return (
      <a class="button" href={href(ours ? `r/${room}` : `r/${room}?watch`)}>
        {ours ? t().resume : t().watch}
      </a>
    );
  }
  function play() {
    askForSeat(room, takeName());
    navigate(`r/${room}`);
  }
  return (
    <button class="button primary" onClick={play}>
      {t().play}
    </button>
  );
}

export function Lobby() {
  const rooms = usePublicRooms();
  if (rooms.length === 0) return null;
  return (
    <section class="card listing" aria-label={t().lobby}>
      <h2>{t().lobby}</h2>
      <ul>
        {rooms.map((summary) => (
          <li key={summary.room}>
            {summary.start && (
              <Diagram position={summary.start} bottom="black" label={t().startsFrom} />
            )}
            <div>
              <strong>{versus(summary.players)}</strong>
              <small>
                {t().statuses[summary.status]} · {terms(summary)}
              </small>
            </div>
            <EnterButton summary={summary} />
          </li>
        ))}
      </ul>
    </section>
  );
}
