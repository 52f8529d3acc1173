// A button that asks before it deletes, and says when it has.
import { useState } from "preact/hooks";
import { notify } from "../app/Toast";
import type { Answer } from "../net/api";
import { t } from "../text";
import { Confirm } from "../ui/Dialog";
import { Problem } from "../ui/Problem";
import { useAction } from "./api";
import { words } from "./words";

interface Props {
  label: string;
  question: string;
  consequence: string;
  action: () => Promise<Answer<unknown>>;
  onDone?: () => void;
}

export function DeleteButton({ label, question, consequence, action, onDone }: Props) {
  const [asking, setAsking] = useState(false);
  const { run, busy, failure } = useAction();

  function finish() {
    setAsking(false);
    onDone?.();
    notify(words().deleted);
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
          <p class="muted">{words().forGood}</p>
          <Problem failure={failure} />
        </Confirm>
      )}
    </>
  );
}
