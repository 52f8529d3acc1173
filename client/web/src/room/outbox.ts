// The actions in one room that the server has not confirmed: pending, or marked as not sent.
import { computed, signal } from "@preact/signals";
import { isRecord, stored } from "../app/storage";
import type { Failure } from "../net/api";
import type { Action } from "./action";

/** Over all rooms, since some are never opened again. */
const ACTIONS_KEPT = 200;

function isAction(raw: unknown): raw is Action {
  return isRecord(raw) && typeof raw.id === "string" && isRecord(raw.request) && isRecord(raw.seen);
}

const saved = stored("outbox", (raw) => (Array.isArray(raw) ? raw.filter(isAction) : []));

export class Outbox {
  // Read from storage only on entering: another tab's later actions are that tab's to deliver.
  private readonly actions = signal<readonly Action[]>([]);

  /** Oldest first. */
  readonly pending = computed(() => this.actions.value.filter(({ failure }) => !failure));
  readonly notSent = computed(() => this.actions.value.filter(({ failure }) => failure));

  constructor(room: string) {
    this.actions.value = saved.value.filter((action) => action.room === room);
  }

  /** Adds it as the newest, in place of any with its id. */
  add(action: Action): void {
    this.replace(action, [action]);
  }

  remove(action: Action): void {
    this.replace(action, []);
  }

  markNotSent(action: Action, failure: Failure): void {
    this.add({ ...action, failure });
  }

  private replace({ id }: Action, next: Action[]): void {
    const change = (all: readonly Action[]) => [...all.filter((each) => each.id !== id), ...next];
    this.actions.value = change(this.actions.value);
    saved.update((all) => change(all).slice(-ACTIONS_KEPT));
  }
}
