// A short notice at the top of the page, which goes away by itself.
import { signal } from "@preact/signals";
import { announce } from "./Announcer";

const SHOWN_MS = 5000;

const message = signal("");
let timer: number | undefined;

export function notify(text: string): void {
  announce(text);
  message.value = text;
  clearTimeout(timer);
  timer = setTimeout(() => (message.value = ""), SHOWN_MS);
}

export function Toast() {
  return (
    <div class="toast" aria-hidden="true">
      {message.value && <p>{message.value}</p>}
    </div>
  );
}
