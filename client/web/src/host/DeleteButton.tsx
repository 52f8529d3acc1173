// A button that asks before it deletes, and the report that follows.
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { notify } from "../app/Toast";
import type { Answer } from "../net/api";
import type { HostBackups, HostStatus } from "../net/protocol";
import { t } from "../text";
import { Confirm, Dialog } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { remove, useAction, useHostQuery } from "./api";
import { words } from "./words";

/** What the last deletion came to. It is kept here because the deleted row takes its button along. */
const outcome = signal<string | null>(null);

function backupNote({ days, count }: HostBackups): string {
  if (days > 0) return words().leavesBackupsWithin(days);
  return count > 0 ? words().staysInBackups : "";
}

function ForGood() {
  const backups = useHostQuery<HostStatus>("status").value?.backups;
  return <p class="muted">{`${words().forGood} ${backups ? backupNote(backups) : ""}`}</p>;
}

interface Props<Result> {
  label: string;
  question: string;
  consequence: string;
  action: () => Promise<Answer<Result>>;
  /** Says what went, where the question could not. */
  report?: (result: Result) => string;
  onDone?: () => void;
}

export function DeleteButton<Result>(props: Props<Result>) {
  const { label, question, consequence, action, report, onDone } = props;
  const [asking, setAsking] = useState(false);
  const { run, busy, failure } = useAction();

  function finish(result: Result) {
    setAsking(false);
    onDone?.();
    outcome.value = report?.(result) ?? "";
  }

  return (
    <>
      <button type="button" class="button deletes" onClick={() => setAsking(true)}>
        {label}
      </button>
      {asking && (
        <Confirm
          title={question}
          yes={busy ? words().deleting : words().delete}
          no={busy ? t().close : t().cancel}
          onConfirm={() => run(action, finish)}
          onClose={() => setAsking(false)}
        >
          <p>{consequence}</p>
          <ForGood />
          <Problem failure={failure} />
        </Confirm>
      )}
    </>
  );
}

export function EraseBackups({ backups, onDone }: { backups: HostBackups; onDone?: () => void }) {
  const { run, busy, failure } = useAction();
  if (backups.days === 0 && backups.count === 0) return null;

  function finish() {
    onDone?.();
    notify(words().backupsErased);
  }

  return (
    <>
      <p class="muted">{`${backupNote(backups)} ${words().eraseBackupsDetail}`}</p>
      <Problem failure={failure} />
      <button
        class="button deletes"
        aria-disabled={busy}
        onClick={() => run(() => remove("backups"), finish)}
      >
        {words().eraseBackups}
      </button>
    </>
  );
}

export function DeletionReport({ backups }: { backups: HostBackups }) {
  const close = () => (outcome.value = null);
  if (outcome.value === null) return null;
  return (
    <Dialog title={words().deleted} onClose={close}>
      {outcome.value && <p>{outcome.value}</p>}
      <EraseBackups backups={backups} onDone={close} />
      <button class="button primary" autofocus onClick={close}>
        {t().done}
      </button>
    </Dialog>
  );
}
