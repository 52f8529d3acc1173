// All that a player has done and the server has not confirmed: pending, or marked as not sent.
import { computed, signal } from "@preact/signals";
import { isRecord, stored } from "../app/storage";
import { notify } from "../app/Toast";
import type { Failure } from "../net/api";
import type { Action, ClubAction } from "../room/action";
import { notSentText } from "../text";

const ENTRIES_KEPT = 200;

export type Entry = Action | ClubAction;

function isEntry(raw: unknown): raw is Entry {
  if (!isRecord(raw) || typeof raw.id !== "string" || !isRecord(raw.request)) return false;
  return raw.room === undefined || isRecord(raw.seen);
}

const saved = stored("outbox", (raw) => (Array.isArray(raw) ? raw.filter(isEntry) : []));
const savedIds = () => saved.value.map(({ id }) => id);
/** Tabs share the storage, but a tab leaves what another has just sent to that tab. */
const ownIds = signal(savedIds());

/** What this tab has to deliver, oldest first. */
export const pending = computed(() =>
  saved.value.filter(({ id, failure }) => !failure && ownIds.value.includes(id)),
);
export const notSent = computed(() => saved.value.filter(({ failure }) => failure));

/** Takes on the other tabs' entries too, since those tabs may be closed. A second copy is harmless. */
export function takeOver(): void {
  ownIds.value = savedIds();
}

/** Adds it as the newest, in place of any with its id. */
export function post(entry: Entry): void {
  ownIds.value = [...ownIds.value, entry.id].slice(-ENTRIES_KEPT);
  saved.update((all) => [...all.filter(({ id }) => id !== entry.id), entry].slice(-ENTRIES_KEPT));
}

export function remove(entry: Entry): void {
  saved.update((all) => all.filter(({ id }) => id !== entry.id));
}

export function markNotSent(entry: Entry, failure: Failure): void {
  saved.update((all) => all.map((each) => (each.id === entry.id ? { ...each, failure } : each)));
  notify(notSentText(entry));
}
