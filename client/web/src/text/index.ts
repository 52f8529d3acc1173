// The phrases that are put together from the words of the first load.
import { readPath } from "../app/links";
import { address } from "../app/router";
import { language } from "../app/settings";
import { isSetUp, opponent, origin, PASS, SIDES, target } from "../board/notation";
import type { Failure } from "../net/api";
import type * as Wire from "../net/protocol";
import type { Action, ClubAction } from "../room/action";
import { t } from "./words";

export { t };

const nameSeeds = [Math.random(), Math.random()];

export function suggestedName(): string {
  return t()
    .nameParts.map((words, part) => words[Math.floor((nameSeeds[part] ?? 0) * words.length)])
    .join(" ");
}

export function explain(failure: Failure): string {
  return failure.cause ? t().refusal(failure) : (t().errors[failure.code] ?? failure.message);
}

type Named = Wire.RecordedPlayer & Pick<Wire.Player, "plays_as">;

export function nameOf(player: Named | null | undefined, side: Wire.Side): string {
  if (!player?.bot) return player?.name ?? t().sides[side];
  return t().botName(t().levels[player.plays_as ?? player.bot]);
}

/** What the perfect bot says about its solver, in our words. Any other line stays as it is. */
export function wordedLine(line: Wire.ChatLine): Wire.ChatLine {
  if (line.news !== "solver_lost" && line.news !== "solver_back") return line;
  const isLost = line.news === "solver_lost";
  const level = t().levels[isLost ? "hard" : "perfect"];
  return {
    ...line,
    name: t().botName(level),
    text: (isLost ? t().solverLost : t().solverBack)(level),
  };
}

export function versus(players: Record<Wire.Side, Wire.RecordedPlayer | null>): string {
  const seated = SIDES.filter((side) => players[side]);
  return seated.map((side) => nameOf(players[side], side)).join(t().versus);
}

export function clockName(control: Wire.TimeControl | null): string {
  if (!control) return t().noClock;
  const minutes = Number((control.initial_ms / 60_000).toFixed(2));
  return `${minutes}+${control.increment_ms / 1000}`;
}

export const DAY_MS = 86_400_000;
const UNITS = [
  ["day", DAY_MS],
  ["hour", 3_600_000],
  ["minute", 60_000],
  ["second", 1000],
] as const;

/** In its two largest units, rounded down: "2 days 23 hours". */
export function duration(ms: number): string {
  const first = UNITS.findIndex(([, size]) => ms >= size);
  const parts = UNITS.slice(first, first + 2).flatMap(([unit, size]) => {
    const count = Math.floor(ms / size);
    ms %= size;
    return count > 0 ? t().units[unit](count) : [];
  });
  return parts.join(" ") || t().units.second(0);
}

export function dateOf(time: number): string {
  return new Date(time).toLocaleDateString(language.value, { dateStyle: "medium" });
}

type GameTerms = Pick<Wire.RoomSummary, "variant" | "start" | "sharp" | "per_move_ms"> & {
  time_control?: Wire.TimeControl | null;
};

export function terms(game: GameTerms): string {
  const pace = game.per_move_ms
    ? t().perMove(duration(game.per_move_ms))
    : clockName(game.time_control ?? null);
  if (game.sharp) return [t().starts.sharp, pace].join(" · ");
  const parts = [t().variants[game.variant], pace];
  return (isSetUp(game.start) ? [t().setUpStart, ...parts] : parts).join(" · ");
}

export function spokenMove(mover: Wire.Side, move: Wire.Move): string {
  const side = t().sides[mover];
  return move === PASS ? t().passed(side) : t().moved(side, origin(move), target(move));
}

/** An open offer, as told to someone who plays the sides `ours`. */
export function offerText(
  { kind, by }: Wire.Offer,
  players: Wire.Players,
  ours: readonly Wire.Side[],
): string {
  const isOurs = ours.length === 1 && ours.includes(by);
  return isOurs ? t().offerSent[kind] : t().offers[kind](nameOf(players[by], by));
}

function requestName(request: (Action | ClubAction)["request"]): string {
  if (request.type === "move") return request.move;
  if (request.type === "claim" && request.result === "abort") return t().actions.abort;
  return t().actions["accept" in request && request.accept ? "accept" : request.type];
}

/** It names the action's room, unless that is on the screen. */
export function actionName({ request, room }: Action | ClubAction): string {
  const isElsewhere = room !== undefined && room !== readPath(address.value.path).room;
  return isElsewhere ? t().inRoom(requestName(request), room) : requestName(request);
}

export function notSentText(action: Action | ClubAction): string {
  return t().notSent(actionName(action));
}

export function outcome({ winner, reason }: Wire.Result): string {
  if (winner) return t().wins(t().sides[winner]);
  return reason === "aborted" ? t().aborted : t().drawn;
}

/** The outcome, as told to someone who plays the sides `ours`. */
export function verdict(result: Wire.Result, ours: readonly Wire.Side[]): string {
  if (!result.winner || ours.length !== 1) return outcome(result);
  return ours.includes(result.winner) ? t().youWon : t().youLost;
}

export function reasonFor({ winner, reason }: Wire.Result, abort?: Wire.Abort): string {
  if (abort?.no_show) return t().noShow(t().sides[abort.by]);
  if (abort) return t().abortedBy(t().sides[abort.by]);
  const side = winner ?? "black";
  return t().reasons[reason]?.(t().sides[side], t().sides[opponent(side)]) ?? "";
}

/** Players count the moves of the side to move; the server counts plies. */
export function ownMoves(plies: number): number {
  return Math.ceil(plies / 2);
}

export function hintText({ move, why, plies = 0, losing = 0, replies = 0 }: Wire.Hint): string {
  const { wins, trap, ...others } = t().hintReasons;
  const reasons = { ...others, wins: wins(ownMoves(plies)), trap: trap(losing, replies) };
  return `${t().tryMove(move)} ${reasons[why]}`;
}

/** Why a draw can be claimed. */
export function drawClaimText({ no_progress }: Wire.StateMessage): string {
  return no_progress ? t().noProgress : t().repeated;
}
