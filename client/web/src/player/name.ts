// The player's name. The settings hold what is typed, and follow the server's name when it changes.
import { computed } from "@preact/signals";
import { changeSettings, settings } from "../app/settings";
import { notify } from "../app/Toast";
import { clip, NAME_CODE_POINTS } from "../net/limits";
import { explain, suggestedName } from "../text";
import { ask, me } from "./session";

/** Only an edit renames: a saved name may be older than one chosen on another device. */
let edited = false;

/** Until the returned function is called. */
export function followName(): () => void {
  return computed(() => me.value?.name).subscribe((name) => {
    if (name && !edited) changeSettings({ name });
  });
}

export function editName(text: string): void {
  edited = true;
  changeSettings({ name: clip(text, NAME_CODE_POINTS) });
}

async function rename(name: string): Promise<void> {
  const { failure } = await ask({ type: "rename", name });
  if (failure) notify(explain(failure));
  if (me.value?.name && !edited) changeSettings({ name: me.value.name });
}

/** Ends an edit. A player who has no name yet gets it with their first game. */
export function saveName(): void {
  if (!edited) return;
  edited = false;
  const name = settings.value.name.trim();
  const current = me.value?.name;
  if (name && name !== current && current !== "") void rename(name);
  else if (current) changeSettings({ name: current });
}

/** The name to play under. A suggestion, once used, is remembered like any other name. */
export function takeName(): string {
  saveName();
  const name = settings.value.name.trim() || suggestedName();
  changeSettings({ name });
  if (me.value?.name === "") void ask({ type: "rename", name });
  return name;
}
