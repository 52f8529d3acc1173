// Which puzzle an address names, which one comes next, and what this browser has earned.
import { oneOf, stored } from "../app/storage";
import { positionAfter } from "../board/notation";
import { request, type Answer, type Failure } from "../net/api";
import { LONGEST_PUZZLE } from "../net/limits";
import type * as Wire from "../net/protocol";
import { requestAsPlayer } from "../player/key";
import { wholeNumber } from "./address";
import type { Task } from "./attempt";

export const KINDS = ["play", "hold", "mistakes"] as const;
export type Kind = (typeof KINDS)[number];
type DrawnKind = Exclude<Kind, "mistakes">;

/** The server searches no further for a puzzle to hold. */
export const TOP_LEVELS = { play: LONGEST_PUZZLE, hold: 4 };
const GAMES_SEARCHED = 30;
const TRIED_KEPT = 500;

export interface Puzzle extends Task {
  /** Its address, which also tells it from every other puzzle. */
  path: string;
  aim: "win" | "draw";
  from:
    | { kind: DrawnKind; level: number; theme?: string }
    | { kind: "mistakes"; game: string; mistake: Wire.Mistake };
}

const clamp = (kind: DrawnKind, level: number) => Math.min(Math.max(level, 1), TOP_LEVELS[kind]);

const storedLevel = (kind: DrawnKind, name: string) =>
  stored(name, (raw) => (Number.isInteger(raw) ? clamp(kind, Number(raw)) : 1));

const levels = {
  play: storedLevel("play", "puzzle-level"),
  hold: storedLevel("hold", "puzzle-level-hold"),
};

/** Puzzles that can earn nothing more, latest first. A reload does not undo a wrong try. */
const tried = stored("puzzles-tried", (raw) =>
  Array.isArray(raw) ? raw.filter((path) => typeof path === "string") : [],
);

/** True if it had not been tried before. */
export function markTried({ path }: Puzzle): boolean {
  let isNew = false;
  tried.update((paths) => {
    isNew = !paths.includes(path);
    return isNew ? [path, ...paths].slice(0, TRIED_KEPT) : paths;
  });
  return isNew;
}

// In these two, `level` is that of the puzzle on the board. Another tab may since have gone further.

export function promote(kind: DrawnKind, level: number): void {
  levels[kind].update((reached) => Math.max(reached, clamp(kind, level + 1)));
}

export function demote(kind: DrawnKind, level: number): void {
  levels[kind].update((reached) => (reached === level ? clamp(kind, level - 1) : reached));
}

async function drawnPuzzle(kind: DrawnKind, query: URLSearchParams): Promise<Answer<Puzzle>> {
  const level = clamp(kind, wholeNumber(query.get("moves")) ?? levels[kind].value);
  const seed = wholeNumber(query.get("seed")) ?? Math.floor(Math.random() * 2 ** 31);
  const parameters = `kind=${kind}&moves=${level}&seed=${seed}`;
  const { value, failure } = await request<Wire.Puzzle>(`puzzle?${parameters}`);
  if (failure) return { failure };
  const { position, variant, theme } = value;
  const toTheEnd = kind === "play";
  const path = `puzzles?${parameters}`;
  const aim = toTheEnd ? "win" : "draw";
  return { value: { path, position, variant, toTheEnd, aim, from: { kind, level, theme } } };
}

const mistakePath = (game: string, { ply }: Wire.Mistake) => `puzzles?game=${game}&ply=${ply}`;

/** The first mistake of a game that `isWanted`, if there is one. */
async function mistakePuzzle(
  game: string,
  isWanted: (mistake: Wire.Mistake) => boolean,
): Promise<Answer<Puzzle | null>> {
  const review = await request<Wire.Review>(`games/${game}/review`);
  if (review.failure) return { failure: review.failure };
  const mistake = review.value.mistakes.find(isWanted);
  if (!mistake) return { value: null };
  const { value: record, failure } = await request<Wire.GameRecord>(`games/${game}`);
  if (failure) return { failure };
  return {
    value: {
      path: mistakePath(game, mistake),
      position: positionAfter(record.start, record.moves.slice(0, mistake.ply - 1)),
      variant: record.variant,
      aim: mistake.before.value === "win" ? "win" : "draw",
      from: { kind: "mistakes", game, mistake },
    },
  };
}

/** The first that has not been tried, from the latest game back. */
async function ownMistake(): Promise<Answer<Puzzle | null>> {
  const { value: page, failure } = await requestAsPlayer<Wire.GamePage>("me/games");
  if (failure) return { failure };
  const finished = page.games.filter(({ result }) => result && result.reason !== "aborted");
  for (const { id, side } of finished.slice(0, GAMES_SEARCHED)) {
    const found = await mistakePuzzle(
      id,
      (mistake) => mistake.side === side && !tried.value.includes(mistakePath(id, mistake)),
    );
    if (found.value !== null) return found;
  }
  return { value: null };
}

const NO_SUCH_MISTAKE: Failure = { code: "not_found", message: "" };

/** What an address leaves out is chosen here. Null if the player has no mistake left to try. */
export async function openPuzzle(query: URLSearchParams): Promise<Answer<Puzzle | null>> {
  const game = query.get("game");
  if (game) {
    const ply = wholeNumber(query.get("ply"));
    const found = await mistakePuzzle(encodeURIComponent(game), (each) => each.ply === ply);
    return found.value === null ? { failure: NO_SUCH_MISTAKE } : found;
  }
  const kind = oneOf(KINDS, query.get("kind"), "play");
  return kind === "mistakes" ? ownMistake() : drawnPuzzle(kind, query);
}
