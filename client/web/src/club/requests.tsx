// Asking the server to change a club, and telling the player when it does not.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { notify } from "../app/Toast";
import type { Failure } from "../net/api";
import type { ClientMessage, ClubManageRequest } from "../net/protocol";
import { ask } from "../player/session";
import { explain, t } from "../text";
import { Confirm } from "../ui/Dialog";
import type { LiveClub } from "./live-club";

export function tell(request: ClientMessage): void {
  void ask(request).then(({ failure }) => failure && notify(explain(failure)));
}

export function manage(
  club: LiveClub,
  change: Omit<ClubManageRequest, "type" | "club">,
): ClubManageRequest {
  return { type: "club_manage", club: club.code, ...change };
}

/** For a form, which shows the failure itself and sends one request at a time. */
export function useRequest(onDone?: () => void) {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<Failure>();

  function submit(request: ClientMessage) {
    if (busy) return;
    setBusy(true);
    void ask(request).then((answer) => {
      setBusy(false);
      setFailure(answer.failure);
      if (answer.value) onDone?.();
    });
  }

  return { submit, busy, failure };
}

/** Sends a request that cannot be undone, once the player has said yes. */
export function ConfirmRequest(props: {
  title: string;
  yes: string;
  request: ClientMessage;
  onClose: () => void;
  children: ComponentChildren;
}) {
  const { title, yes, request, onClose, children } = props;
  function onConfirm() {
    onClose();
    tell(request);
  }
  return (
    <Confirm title={title} yes={yes} no={t().cancel} onConfirm={onConfirm} onClose={onClose}>
      <p class="muted">{children}</p>
    </Confirm>
  );
}
