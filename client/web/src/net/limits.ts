// The server's limits on what a player sends, so that a field can stop at them.
export {
  CHAT_CODE_POINTS,
  CHAT_LINES_KEPT,
  LONGEST_PUZZLE,
  NAME_CODE_POINTS,
  RECORD_BYTES,
} from "./protocol";

/** Cuts by code points, as the server counts; `maxlength` would count an emoji twice. */
export function clip(text: string, codePoints: number): string {
  return Array.from(text).slice(0, codePoints).join("");
}
