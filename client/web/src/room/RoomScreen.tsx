// /r/CODE: the invitation for a newcomer, and the room itself for whoever has a place in it.
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { rewriteAddress, type Address } from "../app/router";
import { settings } from "../app/settings";
import { notify } from "../app/Toast";
import type { Failure } from "../net/api";
import { explain, suggestedName } from "../text";
import { Loading } from "../ui/Notices";
import { useAnnouncements } from "./announcements";
import { Game } from "./Game";
import { Invitation } from "./Invitation";
import { Room } from "./room";
import { addCredential, askForSeat, credentialsFor } from "./seats";
import { Waiting } from "./Waiting";

interface InsideProps {
  room: Room;
  onTakeSeat: (name: string) => void;
}

function Inside({ room, onTakeSeat }: InsideProps) {
  const snapshot = room.snapshot.value;
  useAnnouncements(room);
  if (!snapshot || !room.ready.value) return <Loading failure={room.outage.value ?? undefined} />;
  if (snapshot.state.status === "waiting" && room.actor) {
    return <Waiting room={room} snapshot={snapshot} onTakeSeat={onTakeSeat} />;
  }
  return <Game key={snapshot.state.game} room={room} snapshot={snapshot} onTakeSeat={onTakeSeat} />;
}

/** Keeps a seat link's token, and takes it out of the address bar, where it could be copied on. */
function adoptSeatLink(code: string, at: Address): void {
  const token = at.fragment.get("token");
  if (!token) return;
  addCredential(code, { token });
  rewriteAddress(`r/${code}`);
}

export function RoomScreen({ code, at }: { code: string; at: Address }) {
  // Null while outside. Each new object enters afresh, with the credentials held by then.
  const [entry, setEntry] = useState<object | null>(() => {
    adoptSeatLink(code, at);
    return credentialsFor(code).length > 0 || at.query.has("watch") ? {} : null;
  });
  const [room, setRoom] = useState<Room>();

  useLayoutEffect(() => {
    if (!entry) return undefined;
    function onRefused(failure: Failure) {
      // The invitation has more to say about a room that is gone.
      if (failure.code !== "no_such_room") notify(explain(failure));
      setEntry(credentialsFor(code).length > 0 ? {} : null);
    }
    const entered = new Room(code, settings.value.name || suggestedName(), onRefused);
    setRoom(entered);
    return () => entered.close();
  }, [code, entry]);

  const watching = entry !== null && room?.ready.value === true && !room.actor;
  useEffect(() => {
    if (watching) rewriteAddress(`r/${code}?watch`);
  }, [code, watching]);

  function takeSeat(name: string) {
    askForSeat(code, name);
    rewriteAddress(`r/${code}`);
    setEntry({});
  }

  if (!entry) return <Invitation code={code} onPlay={takeSeat} onWatch={() => setEntry({})} />;
  return room ? <Inside room={room} onTakeSeat={takeSeat} /> : <Loading />;
}
