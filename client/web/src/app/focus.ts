// Keeps the focus from falling to the body when the element that had it is removed.

let lastFocused: Element | null = null;
let byKeyboard = false;

/** Does nothing while a control has the focus. */
export function restoreFocus(): void {
  if (!document.activeElement?.matches("body, main")) return;
  const find = (selector: string) => document.querySelector<HTMLElement>(selector);
  const sameControl = lastFocused?.id ? document.getElementById(lastFocused.id) : null;
  // Not after a click: with the focus on the board, the arrow keys stop stepping through the moves.
  const board = byKeyboard ? find("[data-point][tabindex='0']") : null;
  (sameControl ?? board ?? find(".status h2") ?? find("main"))?.focus({ preventScroll: true });
  lastFocused = document.activeElement;
}

export function watchFocus(): void {
  addEventListener("keydown", () => (byKeyboard = true), { capture: true });
  addEventListener("pointerdown", () => (byKeyboard = false), { capture: true });
  addEventListener("focusin", () => (lastFocused = document.activeElement));
  new MutationObserver(() => {
    if (lastFocused && !lastFocused.isConnected) restoreFocus();
  }).observe(document.body, { childList: true, subtree: true });
}
