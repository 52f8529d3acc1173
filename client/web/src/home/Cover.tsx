// Beside the ways into a game: the player's clubs, or a picture of a board if they are in none.
import { useEffect, useState } from "preact/hooks";
import { positionAfter, START } from "../board/notation";
import { Diagram } from "../board/Picture";
import type { MyClubs } from "../net/protocol";
import { usePlayerQuery, useSession } from "../player/hooks";
import { lazy } from "../ui/lazy";

const POSITION = positionAfter(START, ["c1d2", "c5b4", "b1c2", "e4d3", "d2c3", "b5c4"]);
/** The server tells of changes in one club only, so the list of several is asked for again. */
const REFRESH_MS = 15_000;

const YourClubs = lazy(async () => (await import("../club/screens")).YourClubs);

export function Cover() {
  const [version, setVersion] = useState(0);
  const clubs = usePlayerQuery<MyClubs>("me/clubs", version).value?.clubs ?? [];
  const hasSeveral = clubs.length > 1;

  useSession({
    onMessage(message) {
      const isNew = message.type === "club" && !clubs.some(({ club }) => club === message.club);
      if (isNew || message.type === "club_gone") setVersion(Date.now());
    },
  });
  useEffect(() => {
    if (!hasSeveral) return undefined;
    const timer = setInterval(() => document.hidden || setVersion(Date.now()), REFRESH_MS);
    return () => clearInterval(timer);
  }, [hasSeveral]);

  if (clubs.length > 0) return <YourClubs clubs={clubs} />;
  return <Diagram position={POSITION} bottom="black" />;
}
