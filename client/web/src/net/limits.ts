// The server's limits on what a player sends, so that a field can stop at them.
export const NAME_CODE_POINTS = 32;
export const CHAT_CODE_POINTS = 500;
export const CHAT_LINES_KEPT = 100;
export const RECORD_BYTES = 1024 * 1024;
export const LONGEST_PUZZLE = 12;

/** Cuts by code points, as the server counts; `maxlength` would count an emoji twice. */
export function clip(text: string, codePoints: number): string {
  return Array.from(text).slice(0, codePoints).join("");
}
