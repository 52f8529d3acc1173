// Values that outlive the page and are shared between its tabs.
import { signal } from "@preact/signals";
import { root } from "./router";

const FORMAT_VERSION = 1;

export interface Stored<T> {
  readonly value: T;
  update(change: (current: T) => T): void;
}

/** `revive` gets whatever was stored, or undefined, and must return a valid value. */
export function stored<T>(name: string, revive: (raw: unknown) => T): Stored<T> {
  // Two servers may share an origin under different paths.
  const key = `kono.${FORMAT_VERSION}.${name}@${root.pathname}`;
  const current = signal(revive(undefined));
  // With storage blocked or full, the value lasts as long as the page.
  let persistent = true;

  function load(): void {
    try {
      const json = persistent ? localStorage.getItem(key) : null;
      if (json !== null) current.value = revive(JSON.parse(json));
    } catch {
      // Unreadable: keep what we have, and let the next update replace it.
    }
  }

  load();
  addEventListener("storage", (event) => {
    if (event.key === key) load();
  });

  return {
    get value() {
      return current.value;
    },
    update(change) {
      load(); // Another tab may have written while this one slept.
      current.value = change(current.peek());
      try {
        localStorage.setItem(key, JSON.stringify(current.peek()));
      } catch {
        persistent = false;
      }
    },
  };
}

export function isRecord(raw: unknown): raw is Record<string, unknown> {
  return typeof raw === "object" && raw !== null;
}

export function oneOf<T>(choices: readonly T[], raw: unknown, fallback: T): T {
  return choices.find((choice) => choice === raw) ?? fallback;
}
