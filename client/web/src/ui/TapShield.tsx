// Covers the spot that was just pressed, so that a double tap cannot press what has appeared there.
import { signal } from "@preact/signals";

const DOUBLE_TAP_MS = 500;
/** Buttons, links and a dialog's backdrop, but not what is pressed in quick succession on purpose. */
const SHIELDED = ":is(a, a *, button, button *, dialog):not(.board *, .moves *, .candidates *)";

const spot = signal<{ left: number; top: number } | null>(null);
let timer: number | undefined;

export function watchTaps(): void {
  function onClick({ target, detail, clientX, clientY }: MouseEvent) {
    const byKeyboard = detail === 0;
    if (byKeyboard || !(target instanceof Element && target.matches(SHIELDED))) return;
    spot.value = { left: clientX, top: clientY };
    clearTimeout(timer);
    timer = setTimeout(() => (spot.value = null), DOUBLE_TAP_MS);
  }
  addEventListener("click", onClick, { capture: true });
}

/** The page has one, and so has each dialog, since a dialog lies above all of the page. */
export function TapShield() {
  if (!spot.value) return null;
  // The focus stays where the first tap put it.
  return <div class="tap-shield" style={spot.value} onMouseDown={(e) => e.preventDefault()} />;
}
