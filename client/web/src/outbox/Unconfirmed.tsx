// Shows the actions that the server has not confirmed.
import { useEffect, useState } from "preact/hooks";
import { announce } from "../app/Announcer";
import { online } from "../player/session";
import { actionName, explain, notSentText, t } from "../text";
import { IconButton } from "../ui/Icon";
import { notSent, pending, post, remove } from "./outbox";

/** An answer usually comes sooner, and the note would only flicker. */
const NOTE_AFTER_MS = 300;

/** A sentence that names what is pending, once it has waited for long enough to be noticed. */
export function usePendingNote(): string | undefined {
  const oldest = pending.value[0]?.id;
  const [overdue, setOverdue] = useState<string>();

  useEffect(() => {
    const timer = setTimeout(() => setOverdue(oldest), NOTE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [oldest]);

  const names = [...new Set(pending.value.map(actionName))].join(", ");
  const phrase = online.value ? t().sending : t().waitingToSend;
  const note = oldest && oldest === overdue ? phrase(names) : undefined;

  useEffect(() => {
    if (note) announce(note);
  }, [note]);
  return note;
}

export function NotSent() {
  return (
    <>
      {notSent.value.map((entry) => (
        <div key={entry.id} class="problem not-sent">
          <p>
            <strong>{notSentText(entry)}</strong>{" "}
            {"text" in entry.request && <q>{entry.request.text}</q>}{" "}
            {entry.failure && explain(entry.failure)}
          </p>
          {"text" in entry.request && (
            <button class="button" onClick={() => post({ ...entry, failure: undefined })}>
              {t().sendAgain}
            </button>
          )}
          <IconButton icon="close" label={t().dismiss} onClick={() => remove(entry)} />
        </div>
      ))}
    </>
  );
}

/** For every screen but a room, which has places of its own for both. */
export function Unconfirmed() {
  const note = usePendingNote();
  return (
    <div class="unconfirmed">
      {note && <p class="problem mild">{note}</p>}
      <NotSent />
    </div>
  );
}
