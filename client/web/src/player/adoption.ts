// Gives the player those saved seats that have none.
import { isTransient } from "../net/queries";
import { heldRooms, noteMissing, noteRoom } from "../room/seats";
import { ask } from "./session";

/** A room that the server lacks is asked about once for each load of the page. */
const tried = new Set<string>();

export async function adoptSeats(): Promise<void> {
  for (const { code, credentials, owner, both } of heldRooms.value) {
    const tokens = credentials.flatMap((held) => ("token" in held ? held.token : []));
    const hasTwo = tokens.length > 1;
    if (tried.has(code) || (hasTwo ? both : owner)) continue;
    // The seat that was taken first is the last, and is the player's if any is.
    for (const [index, token] of tokens.reverse().entries()) {
      const { failure } = await ask({ type: "adopt", room: code, token, both: hasTwo });
      if (failure && isTransient(failure)) return;
      tried.add(code);
      noteMissing(code, failure?.code === "no_such_room");
      if (failure && failure.code !== "not_allowed") break;
      noteRoom(code, index > 0 ? { both: true } : { owner: failure ? "other" : "player" });
    }
  }
}
