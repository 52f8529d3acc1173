// What this browser has been dealt in the puzzles, how each went, and the levels that it has earned.
import { isRecord, oneOf, stored } from "../app/storage";
import { LONGEST_PUZZLE } from "../net/limits";

/** The server searches no further for a puzzle to hold. */
export const TOP_LEVELS = { play: LONGEST_PUZZLE, hold: 4 };
export type LevelledKind = keyof typeof TOP_LEVELS;
const PUZZLES_KEPT = 500;

export const clamp = (kind: LevelledKind, level: number) =>
  Math.min(Math.max(level, 1), TOP_LEVELS[kind]);

const storedLevel = (kind: LevelledKind, name: string) =>
  stored(name, (raw) => (Number.isInteger(raw) ? clamp(kind, Number(raw)) : 1));

export const levels = {
  play: storedLevel("play", "puzzle-level"),
  hold: storedLevel("hold", "puzzle-level-hold"),
};

// In these two, `level` is that of the puzzle on the board. Another tab may since have gone further.

export function promote(kind: LevelledKind, level: number): void {
  levels[kind].update((reached) => Math.max(reached, clamp(kind, level + 1)));
}

export function demote(kind: LevelledKind, level: number): void {
  levels[kind].update((reached) => (reached === level ? clamp(kind, level - 1) : reached));
}

const STATES = ["open", "failed", "done"] as const;
type State = (typeof STATES)[number];

interface Dealt {
  path: string;
  state: State;
}

/** Latest first. It is stored so that a reload does not undo a wrong try. */
export const dealt = stored("puzzles-tried", (raw) =>
  (Array.isArray(raw) ? raw : []).flatMap((entry: unknown): Dealt[] => {
    // Earlier versions stored only the path of each puzzle that was over.
    if (typeof entry === "string") return [{ path: entry, state: "done" }];
    if (!isRecord(entry) || typeof entry.path !== "string") return [];
    return [{ path: entry.path, state: oneOf(STATES, entry.state, "done") }];
  }),
);

/** Nothing for a puzzle that came from a link. */
export function stateOf(path: string): State | undefined {
  return dealt.value.find((entry) => entry.path === path)?.state;
}

export function deal(path: string): void {
  dealt.update((entries) => {
    const others = entries.filter((entry) => entry.path !== path);
    return [{ path, state: "open" as const }, ...others].slice(0, PUZZLES_KEPT);
  });
}

/** Only the first outcome of a puzzle that was dealt counts. True if this is it. */
export function settle(path: string, state: "failed" | "done"): boolean {
  let counts = false;
  dealt.update((entries) =>
    entries.map((entry) => {
      if (entry.path !== path || entry.state !== "open") return entry;
      counts = true;
      return { path, state };
    }),
  );
  return counts;
}
