// The link between this device and another, while it is under way.
import { signal } from "@preact/signals";
import { navigate } from "../app/router";
import { notify } from "../app/Toast";
import type { LinkMessage } from "../net/protocol";
import { t } from "../text";
import { ask, listen } from "./session";

export const link = signal<LinkMessage | null>(null);

function update(message: LinkMessage): void {
  const { stage, started_here } = message;
  const isOver = stage === "done" || stage === "ended";
  if (stage === "done") notify(t().linked);
  if (stage === "ended" && link.value) notify(t().linkEnded);
  link.value = isOver ? null : message;
  if (stage === "done" && !started_here && location.pathname.endsWith("/link")) navigate("");
}

/** A link that is still under way follows `me`, so it has come again before the `pong`. */
async function checkAfterDrop(): Promise<void> {
  const before = link.value;
  if (!before) return;
  const { failure } = await ask({ type: "ping" });
  if (failure || link.value !== before) return;
  link.value = null;
  notify(t().linkLost);
}

/** Until the returned function is called. */
export function followLink(): () => void {
  return listen({
    onOpen: () => void checkAfterDrop(),
    onMessage: (message) => message.type === "link" && update(message),
  });
}
