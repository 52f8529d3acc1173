// Shows the actions that the server has not confirmed.
import { useEffect, useState } from "preact/hooks";
import { announce } from "../app/Announcer";
import { actionName, explain, notSent, t } from "../text";
import { IconButton } from "../ui/Icon";
import type { Room } from "./room";

/** An answer usually comes sooner, and the note would only flicker. */
const NOTE_AFTER_MS = 300;

/** A sentence that names what is pending, once it has waited for long enough to be noticed. */
export function usePendingNote(room: Room): string | undefined {
  const pending = room.outbox.pending.value;
  const oldest = pending[0]?.id;
  const [overdue, setOverdue] = useState<string>();

  useEffect(() => {
    const timer = setTimeout(() => setOverdue(oldest), NOTE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [oldest]);

  const names = [...new Set(pending.map(({ request }) => actionName(request)))].join(", ");
  const phrase = room.outage.value ? t().waitingToSend : t().sending;
  const note = oldest && (oldest === overdue || room.outage.value) ? phrase(names) : undefined;

  useEffect(() => {
    if (note) announce(note);
  }, [note]);
  return note;
}

export function NotSent({ room }: { room: Room }) {
  return (
    <>
      {room.outbox.notSent.value.map((action) => (
        <div key={action.id} class="problem not-sent">
          <p>
            <strong>{notSent(action.request)}</strong>{" "}
            {action.request.type === "chat" && <q>{action.request.text}</q>}{" "}
            {action.failure && explain(action.failure)}
          </p>
          {action.request.type === "chat" && (
            <button class="button" onClick={() => room.sendAgain(action)}>
              {t().sendAgain}
            </button>
          )}
          <IconButton icon="close" label={t().dismiss} onClick={() => room.outbox.remove(action)} />
        </div>
      ))}
    </>
  );
}
