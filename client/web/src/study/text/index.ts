// The words of the study screens, which are fetched with them.
import { opponent } from "../../board/notation";
import type * as Wire from "../../net/protocol";
import { ownMoves, t, wordsOf } from "../../text";
import { en } from "./en";
import { ko } from "./ko";

export const words = wordsOf({ en, ko });

/** A move's value for whoever makes it. */
export function worth({ value, plies }: Wire.Evaluation): string {
  return value === "draw" ? t().drawn : words().worth[value](ownMoves(plies ?? 0));
}

/** A position's value, as a sentence. */
export function positionValue({ value, plies }: Wire.Evaluation, turn: Wire.Side): string {
  if (plies === null) return words().drawnWithBestPlay;
  return words().winsIn(t().sides[value === "win" ? turn : opponent(turn)], ownMoves(plies));
}
