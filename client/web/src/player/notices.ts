// Keeps this browser's notices true on every screen. Most browsers have none, and fetch no code.
import { effect } from "@preact/signals";
import { games } from "./games";
import { listen } from "./session";

function withPush(use: (push: typeof import("./push")) => Promise<unknown>): void {
  if (!("Notification" in window) || Notification.permission !== "granted") return;
  // After a failure, the next load of the page tries again.
  import("./push").then(use).catch(() => undefined);
}

export function closeNoticesOf(game: string): void {
  withPush(({ closeNotices }) => closeNotices((each) => each === game));
}

/** Until the returned function is called. */
export function followNotices(): () => void {
  const stopListening = listen({ onOpen: () => withPush(({ refreshPush }) => refreshPush()) });
  // The move that a notice asks for may have been made on another device.
  const stopClosing = effect(() => {
    const answered = games.value?.entries.filter(({ waits, result }) => !waits && !result) ?? [];
    withPush(({ closeNotices }) => closeNotices((game) => answered.some(({ id }) => id === game)));
  });
  return () => {
    stopListening();
    stopClosing();
  };
}
