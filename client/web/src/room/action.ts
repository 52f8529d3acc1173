// Something that a player did, and how to tell from a later state what became of it.
import type { Failure } from "../net/api";
import type * as Wire from "../net/protocol";
import { takenBackSince, type Snapshot } from "./snapshot";

export type OfferRequest = Wire.DrawRequest | Wire.TakebackRequest | Wire.RematchRequest;

export type ActionRequest =
  | Wire.MoveRequest
  | Wire.ChatRequest
  | OfferRequest
  | Wire.DeclineRequest
  | Wire.ResignRequest
  | Wire.ClaimRequest;

export interface Action {
  id: string;
  room: Wire.RoomCode;
  side: Wire.Role;
  request: ActionRequest;
  madeAt: number;
  /** The game as the player saw it, counting a move of theirs that was still pending. */
  seen: Pick<Wire.StateMessage, "game" | "rev" | "ply" | "offer">;
  /** Why it was not sent. Absent while it is pending. */
  failure?: Failure;
}

/** It suits any state of the club, so only its answer tells what became of it. */
export interface ClubAction extends Pick<Action, "id" | "failure"> {
  room?: undefined;
  request: Wire.ClubChatRequest | Wire.ClubCreateRequest;
}

export function isOffer(request: ActionRequest): request is OfferRequest {
  const { type } = request;
  return (type === "draw" || type === "takeback" || type === "rematch") && !request.accept;
}

function fulfils(claim: Wire.Claim, side: Wire.Role, { winner, reason }: Wire.Result): boolean {
  if (claim === "abort") return reason === "aborted";
  if (claim === "win") return reason === "abandonment" && winner === side;
  return winner === null && reason !== "aborted";
}

/** Whether the game shows the action's effect. Chat never does: the server knows it by its key. */
export function hasArrived({ request, side, seen }: Action, { state, moves }: Snapshot): boolean {
  if (state.game !== seen.game) return request.type === "rematch";
  const { offer, result } = state;
  const isOpen = isOffer(request) && offer?.kind === request.type && offer.by === side;
  switch (request.type) {
    case "chat":
      return false;
    case "move":
      return moves[seen.ply] === request.move;
    case "draw":
      return isOpen || result?.reason === "agreement";
    case "takeback":
      return isOpen || takenBackSince(seen, state);
    case "rematch":
      return isOpen;
    case "decline":
      return offer?.kind !== seen.offer?.kind || offer?.by === side;
    case "resign":
      return result?.reason === "resignation" && result.winner !== side;
    case "claim":
      return result !== null && fulfils(request.result, side, result);
  }
}

/** Whether it would still do what the player meant. With `afterMove`, a pending move goes first. */
function isCurrent({ request, seen }: Action, { state }: Snapshot, afterMove: boolean) {
  if (request.type === "chat") return true;
  if (state.game !== seen.game) return false;
  if (request.type === "resign") return state.status === "playing";
  // `rev` alone could match by chance, if it counted on a move that was never played.
  const isAhead = (by: number) => seen.rev === state.rev + by && seen.ply === state.ply + by;
  return isAhead(0) || (afterMove && isAhead(1));
}

/** What to do with an action that has had no answer. */
export function fateOf(action: Action, snapshot: Snapshot, afterMove = false) {
  if (hasArrived(action, snapshot)) return "done";
  return isCurrent(action, snapshot, afterMove) ? "send" : "not_sent";
}

/** The message to send. `key` and `rev` make a second copy harmless. */
export function messageFor({ id, request, seen }: Action): Wire.ClientMessage {
  if (request.type === "chat") return { ...request, id, key: id };
  if (request.type === "resign") return { ...request, id };
  return { ...request, id, rev: seen.rev };
}
