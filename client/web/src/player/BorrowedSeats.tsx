// Seats that came by a link and are not the player's, so that the server's list lacks them.
import { computed } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { href } from "../app/router";
import { useRoomSummary } from "../net/queries";
import { heldRooms, noteMissing } from "../room/seats";
import { t, terms, versus } from "../text";
import { gameIn } from "./games";

export const borrowedRooms = computed(() =>
  heldRooms.value
    .filter(({ code, owner, finished }) => owner === "other" && !finished && !gameIn(code))
    .map(({ code }) => code),
);

function BorrowedSeat({ code }: { code: string }) {
  const { value: summary, failure } = useRoomSummary(code);
  const gone = failure?.code === "no_such_room";
  useEffect(() => {
    if (summary ?? gone) noteMissing(code, gone);
  }, [code, summary, gone]);
  if (!summary || summary.status === "over") return null;
  return (
    <li>
      <div>
        <strong>{versus(summary.players)}</strong>
        <small>
          {t().statuses[summary.status]} · {terms(summary)}
        </small>
      </div>
      <a class="button" href={href(`r/${code}`)}>
        {t().resume}
      </a>
    </li>
  );
}

/** Rows for a list of games. */
export function BorrowedSeats() {
  return (
    <>
      {borrowedRooms.value.map((code) => (
        <BorrowedSeat key={code} code={code} />
      ))}
    </>
  );
}
