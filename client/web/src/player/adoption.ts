// Gives the player those saved seats that have none.
import { isTransient } from "../net/queries";
import { heldRooms, noteMissing, noteOwner } from "../room/seats";
import { ask } from "./session";

/** A room that the server lacks is asked about once for each load of the page. */
const tried = new Set<string>();

export async function adoptSeats(): Promise<void> {
  for (const { code, credentials, owner } of heldRooms.value) {
    // A player owns one seat in a room: the one that was taken first.
    const seat = credentials.at(-1);
    if (owner || tried.has(code) || !seat || !("token" in seat)) continue;
    const { failure } = await ask({ type: "adopt", room: code, token: seat.token });
    if (failure && isTransient(failure)) return;
    tried.add(code);
    noteMissing(code, failure?.code === "no_such_room");
    if (!failure || failure.code === "not_allowed") noteOwner(code, failure ? "other" : "player");
  }
}
