// Values that outlive the page and are shared between its tabs.
import { signal } from "@preact/signals";
import { root } from "./router";

const PREFIX = "kono.1.";
/** Two servers may share an origin under different paths. */
const SUFFIX = `@${root.pathname}`;
const KEY_BYTES = 16;

const resets = new Map<string, () => void>();

export interface Stored<T> {
  readonly value: T;
  update(change: (current: T) => T): void;
}

/** `revive` gets whatever was stored, or undefined, and must return a valid value. */
export function stored<T>(name: string, revive: (raw: unknown) => T): Stored<T> {
  const key = PREFIX + name + SUFFIX;
  const current = signal(revive(undefined));
  const reset = () => (current.value = revive(undefined));
  resets.set(key, reset);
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
    if (event.key !== key) return;
    if (event.newValue === null) reset();
    else load();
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

/** Erases all that this server's pages have stored, also those that this tab has not loaded. */
export function forgetAllBut(...names: string[]): void {
  const kept = names.map((name) => PREFIX + name + SUFFIX);
  const goes = (key: string) =>
    key.startsWith(PREFIX) && key.endsWith(SUFFIX) && !kept.includes(key);
  for (const [key, reset] of resets) if (goes(key)) reset();
  try {
    for (const key of Object.keys(localStorage).filter(goes)) localStorage.removeItem(key);
  } catch {
    // Storage is blocked, so it holds nothing.
  }
}

/** 128 random bits. */
export function newKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(KEY_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function isRecord(raw: unknown): raw is Record<string, unknown> {
  return typeof raw === "object" && raw !== null;
}

export function oneOf<T>(choices: readonly T[], raw: unknown, fallback: T): T {
  return choices.find((choice) => choice === raw) ?? fallback;
}
