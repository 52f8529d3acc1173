// The words of the club screens, in the chosen language.
import { wordsOf } from "../../text";
import { en } from "./en";
import { ko } from "./ko";

export const words = wordsOf({ en, ko });

/** 2.5 is "2½", as on a cross-table on paper. */
export function points(score: number): string {
  const whole = Math.floor(score);
  return score === whole ? `${whole}` : `${whole || ""}½`;
}
