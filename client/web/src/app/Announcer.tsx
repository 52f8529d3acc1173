// What a screen reader is told. It all goes through one live region at a time, so it keeps its order.
const REMOVE_AFTER_MS = 10_000;

export function announce(text: string): void {
  // Waits for the render that this news causes, which may open or close a dialog.
  setTimeout(() => {
    const inDialogs = [...document.querySelectorAll("dialog .announcer")];
    const region = inDialogs.at(-1) ?? document.querySelector(".announcer");
    const line = Object.assign(document.createElement("p"), { textContent: text });
    region?.append(line);
    setTimeout(() => line.remove(), REMOVE_AFTER_MS);
  });
}

/** The page has one, and so has each dialog, since nothing behind a dialog is spoken. */
export function Announcer() {
  return <div class="announcer unseen" aria-live="polite" />;
}
