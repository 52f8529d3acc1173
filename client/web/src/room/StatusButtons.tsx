// The buttons that a game's status and its result both have.
import { href } from "../app/router";
import { NewGameButton } from "../home/NewGame";
import type { Offer } from "../net/protocol";
import { waitingElsewhere } from "../player/games";
import { t } from "../text";
import type { Room } from "./room";
import type { Snapshot } from "./snapshot";

const classOf = (primary?: boolean) => (primary ? "button primary" : "button");

/** It is disabled while an answer, offer or claim is pending, since it would contradict that. */
export function ActionButton(props: {
  room: Room;
  label: string;
  primary?: boolean;
  onClick: () => void;
}) {
  const busy = props.room.pending.value.some(
    ({ request }) => request.type !== "chat" && request.type !== "move",
  );
  return (
    <button
      class={classOf(props.primary)}
      aria-disabled={busy}
      onClick={busy ? undefined : props.onClick}
    >
      {props.label}
    </button>
  );
}

export function AnswerButtons({ room, offer }: { room: Room; offer: Offer }) {
  return (
    <>
      <ActionButton
        room={room}
        label={t().accept}
        primary
        onClick={() => room.answer(offer, true)}
      />
      <ActionButton room={room} label={t().decline} onClick={() => room.answer(offer, false)} />
    </>
  );
}

/** Leads to the most urgent of the other games that wait for the player, if there is one. */
export function NextGameLink({ primary }: { primary: boolean }) {
  const [next] = waitingElsewhere.value;
  if (!next) return null;
  return (
    <a class={classOf(primary)} href={href(`r/${next.room}`)}>
      {t().nextGame}
    </a>
  );
}

/** Opens the form for a game of the same kind as this one, from a sharp start. */
export function SharpStartButton({ room, snapshot }: { room: Room; snapshot: Snapshot }) {
  if (snapshot.joined.sharp) return null;
  return (
    <NewGameButton class="button" against={room.sides.value.length > 1 ? "local" : "friend"} sharp>
      {t().trySharp}
    </NewGameButton>
  );
}
