// The player's games, kept up to date: all that are open, and the page of those that ended last.
import { computed, effect, signal } from "@preact/signals";
import { readPath } from "../app/links";
import { address } from "../app/router";
import { notify } from "../app/Toast";
import type { Answer, Failure } from "../net/api";
import type * as Wire from "../net/protocol";
import { isTransient } from "../net/queries";
import { t } from "../text";
import { adoptSeats } from "./adoption";
import { requestAsPlayer } from "./key";
import { listen, me, online } from "./session";

const RETRY_MS = 1500;

export interface ListedGame extends Wire.GameEntry {
  /** When the side to move loses on time, by this device's clock. */
  due?: number;
}

interface Games {
  entries: readonly ListedGame[];
  /** The cursor of the second page. */
  next: string | null;
}

const known = signal<Games | null>(null);
/** The latest `refresh`, with the updates that arrived meanwhile, which its answer may lack. */
let loading: { updates: ListedGame[] } | undefined;

export const isOpen = ({ waits, status }: ListedGame) => waits || status !== "over";

export const gamesFailure = signal<Failure | undefined>(undefined);

export function listed(game: Wire.GameEntry): ListedGame {
  const left = game.move_left_ms;
  return { ...game, due: left === undefined ? undefined : Date.now() + left };
}

const rank = ({ waits, status }: ListedGame) => (waits ? 0 : status === "over" ? 2 : 1);
const urgency = ({ waits, due }: ListedGame) => (waits && due) || Number.MAX_SAFE_INTEGER;
export const lastChangeOf = (game: ListedGame) => game.ended_at ?? game.started_at;
const neverBegan = (game: ListedGame) =>
  game.status === "over" && (!game.opponent || game.challenge);

/**
 * Those that wait for the player come first, the nearest deadline at the top. The other unfinished
 * ones follow, and then the latest results. Null until they are known.
 */
export const games = computed<Games | null>(() => {
  if (!known.value) return null;
  const entries = known.value.entries
    .filter((game) => !neverBegan(game))
    .sort(
      (a, b) => rank(a) - rank(b) || urgency(a) - urgency(b) || lastChangeOf(b) - lastChangeOf(a),
    );
  return { ...known.value, entries };
});

/** The games that wait for the player, apart from the one on the screen. */
export const waitingElsewhere = computed(() => {
  const { room } = readPath(address.value.path);
  return games.value?.entries.filter((game) => game.waits && game.room !== room) ?? [];
});

/** The player's challenges that have not become games: those that wait, and those that ended. */
export const challengesSent = computed(
  () => known.value?.entries.filter(({ invited, opponent }) => invited && !opponent) ?? [],
);

/** A room's latest game, if the player has a seat there or is challenged to it. */
export function gameIn(room: string): ListedGame | undefined {
  return games.value?.entries.find((game) => game.room === room);
}

/** An update is about a room's latest game, so a rematch offer in an earlier one was accepted. */
function withUpdate({ entries, next }: Games, game: ListedGame): Games {
  const updated = entries.map((old) => {
    if (old.id === game.id) return game;
    return old.room === game.room ? { ...old, waits: false, offer: undefined } : old;
  });
  return { entries: updated.includes(game) ? updated : [game, ...updated], next };
}

async function fetchGames(): Promise<Answer<Games>> {
  const first = await requestAsPlayer<Wire.GamePage>("me/games?ended=1");
  if (first.failure) return first;
  const { games: latest, next } = first.value;
  const entries = new Map(latest.map((game) => [game.id, game]));
  for (let before: string | null = ""; before !== null;) {
    const open: Answer<Wire.GamePage> = await requestAsPlayer(`me/games?open=1${before}`);
    if (open.failure) return open;
    for (const game of open.value.games) entries.set(game.id, game);
    before = open.value.next && `&before=${open.value.next}`;
  }
  return { value: { entries: [...entries.values()].map(listed), next } };
}

async function refresh(): Promise<void> {
  const load = (loading = { updates: [] as ListedGame[] });
  await adoptSeats();
  const { value, failure } = await fetchGames();
  if (load !== loading) return;
  loading = undefined;
  gamesFailure.value = failure;
  if (value) known.value = load.updates.reduce(withUpdate, value);
  else if (isTransient(failure)) setTimeout(() => online.value && void refresh(), RETRY_MS);
}

function receive(message: Wire.ServerMessage): void {
  if (message.type === "game_update") {
    const game = listed(message.game);
    loading?.updates.push(game);
    known.value &&= withUpdate(known.value, game);
  }
  if (message.type === "room_closed" && readPath(address.value.path).room !== message.room) {
    notify(t().ownRoomClosed(message.room));
  }
  // No updates come about the room that the connection is in, or about games that a link brings.
  const hasLinked = message.type === "link" && message.stage === "done";
  if (message.type === "left" || message.type === "room_closed" || hasLinked) void refresh();
}

/** Until the returned function is called. */
export function followGames(): () => void {
  const player = computed(() => me.value?.player);
  const stopListening = listen({ onMessage: receive });
  const stopLoading = effect(() => {
    if (player.value === undefined) {
      known.value = null;
      loading = undefined;
    } else if (online.value) queueMicrotask(() => void refresh());
  });
  return () => {
    stopListening();
    stopLoading();
  };
}
