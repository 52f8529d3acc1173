// A short notice at the top of the page, which goes away by itself.
import { signal } from "@preact/signals";
import { announce } from "./Announcer";

const SHOWN_MS = 5000;

const message = signal<{ text: string; brief: boolean } | null>(null);
let timer: number | undefined;

/** A `brief` one is cut to a line, and so covers nothing but the header. */
export function notify(text: string, { brief = false } = {}): void {
  announce(text);
  message.value = { text, brief };
  clearTimeout(timer);
  timer = setTimeout(() => (message.value = null), SHOWN_MS);
}

export function Toast() {
  return (
    <div class="toast" aria-hidden="true">
      {message.value && (
        <p class={message.value.brief ? "brief" : undefined}>{message.value.text}</p>
      )}
    </div>
  );
}
