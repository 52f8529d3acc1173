// Which puzzle an address names, and which one comes next.
import { oneOf } from "../app/storage";
import { positionAfter } from "../board/notation";
import { request, type Answer, type Failure } from "../net/api";
import type * as Wire from "../net/protocol";
import { requestAsPlayer } from "../player/key";
import { wholeNumber } from "./address";
import type { Task } from "./attempt";
import { clamp, deal, dealt, levels, stateOf, type LevelledKind } from "./earned";

export const KINDS = ["play", "hold", "mistakes"] as const;
export type Kind = (typeof KINDS)[number];

const GAMES_SEARCHED = 30;
/** A mistake that was failed comes back after this many other puzzles, or when no new one is left. */
const PUZZLES_BETWEEN = 3;

export interface Puzzle extends Task {
  /** Its address, which also tells it from every other puzzle. */
  path: string;
  aim: "win" | "draw";
  from:
    | { kind: LevelledKind; level: number; theme?: string }
    | { kind: "mistakes"; game: string; mistake: Wire.Mistake };
}

async function drawnPuzzle(kind: LevelledKind, query: URLSearchParams): Promise<Answer<Puzzle>> {
  const level = clamp(kind, wholeNumber(query.get("moves")) ?? levels[kind].value);
  const seed = wholeNumber(query.get("seed")) ?? Math.floor(Math.random() * 2 ** 31);
  const parameters = `kind=${kind}&moves=${level}&seed=${seed}`;
  const { value, failure } = await request<Wire.Puzzle>(`puzzle?${parameters}`);
  if (failure) return { failure };
  const { position, variant, theme } = value;
  const toTheEnd = kind === "play";
  const path = `puzzles?${parameters}`;
  // A puzzle that a link chose, by its seed or by a level not yet reached, earns nothing.
  if (!query.has("seed") && level <= levels[kind].value) deal(path);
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
async function newMistake(): Promise<Answer<Puzzle | null>> {
  const { value: page, failure } = await requestAsPlayer<Wire.GamePage>("me/games?ended=1");
  if (failure) return { failure };
  const own = page.games.filter(
    ({ result, both }) => result && result.reason !== "aborted" && !both,
  );
  const isUntried = (path: string) => (stateOf(path) ?? "open") === "open";
  for (const { id, side } of own.slice(0, GAMES_SEARCHED)) {
    const found = await mistakePuzzle(
      id,
      (mistake) => mistake.side === side && isUntried(mistakePath(id, mistake)),
    );
    if (found.value !== null) return found;
  }
  return { value: null };
}

const NO_SUCH_MISTAKE: Failure = { code: "not_found", message: "" };

export function isMissing(failure: Failure | undefined): boolean {
  return failure?.code === "not_found" || failure?.code === "no_such_game";
}

async function namedMistake(query: URLSearchParams): Promise<Answer<Puzzle | null>> {
  const game = encodeURIComponent(query.get("game") ?? "");
  const found = await mistakePuzzle(game, ({ ply }) => ply === wholeNumber(query.get("ply")));
  return found.value === null ? { failure: NO_SUCH_MISTAKE } : found;
}

/** Of those that were failed before the latest `skipped` puzzles, the one that has waited longest. */
async function failedMistake(skipped: number): Promise<Answer<Puzzle | null>> {
  for (const { path, state } of dealt.value.slice(skipped).reverse()) {
    const query = new URLSearchParams(path.split("?")[1]);
    if (state !== "failed" || !query.has("game")) continue;
    const found = await namedMistake(query);
    // Its game may have been deleted since.
    if (!isMissing(found.failure)) return found;
  }
  return { value: null };
}

async function ownMistake(): Promise<Answer<Puzzle | null>> {
  for (const find of [() => failedMistake(PUZZLES_BETWEEN), newMistake, () => failedMistake(0)]) {
    const found = await find();
    if (found.value) deal(found.value.path);
    if (found.value !== null) return found;
  }
  return { value: null };
}

/** What an address leaves out is chosen here. Null if the player has no mistake left to try. */
export function openPuzzle(query: URLSearchParams): Promise<Answer<Puzzle | null>> {
  if (query.get("game")) return namedMistake(query);
  const kind = oneOf(KINDS, query.get("kind"), "play");
  return kind === "mistakes" ? ownMistake() : drawnPuzzle(kind, query);
}
