// What a screen reader is told. It all goes through one live region at a time, so it keeps its order.
const REMOVE_AFTER_MS = 10_000;
/** Of the lines that were announced while the tab was hidden, when nothing is spoken. */
const LINES_HELD = 4;

let held: string[] = [];

function speakHeld(): void {
  if (document.hidden) return;
  const inDialogs = [...document.querySelectorAll("dialog .announcer")];
  const region = inDialogs.at(-1) ?? document.querySelector(".announcer");
  for (const textContent of held.splice(0)) {
    const line = Object.assign(document.createElement("p"), { textContent });
    region?.append(line);
    setTimeout(() => line.remove(), REMOVE_AFTER_MS);
  }
}

document.addEventListener("visibilitychange", speakHeld);

export function announce(text: string): void {
  held = [...held, text].slice(document.hidden ? -LINES_HELD : 0);
  // This waits for the render that the news causes, which may open or close a dialog.
  setTimeout(speakHeld);
}

/** The page has one, and so has each dialog, since nothing behind a dialog is spoken. */
export function Announcer() {
  return <div class="announcer unseen" aria-live="polite" />;
}
