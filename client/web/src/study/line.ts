// A line of play on the analysis board, and its form as an address.
import type { Address } from "../app/router";
import { positionAfter, START } from "../board/notation";
import { positionQuery, readPosition, readRecord, type Answer } from "../net/api";
import type { Move, Position, Variant } from "../net/protocol";

export interface Line {
  variant: Variant;
  start: Position;
  moves: readonly Move[];
  /** How many of the moves the board shows. */
  ply: number;
}

export function lineFrom(start: Position, variant: Variant): Line {
  return { variant, start, moves: [], ply: 0 };
}

export function positionOf({ start, moves, ply }: Line): Position {
  return positionAfter(start, moves.slice(0, ply));
}

/** Playing the line's own next move keeps the moves after it; any other move discards them. */
export function extend(line: Line, move: Move): Line {
  const moves =
    line.moves[line.ply] === move ? line.moves : [...line.moves.slice(0, line.ply), move];
  return { ...line, moves, ply: line.ply + 1 };
}

/** The moves go in the fragment, where their length is of no concern to a proxy. */
export function pathOf({ start, variant, moves, ply }: Line): string {
  const fragment = moves.length > 0 ? `#moves=${moves.join(".")}&ply=${ply}` : "";
  return `analysis?${positionQuery(start, variant)}${fragment}`;
}

export async function lineFromRecord(record: Blob): Promise<Answer<Line>> {
  const { value: game, failure } = await readRecord(record);
  if (failure) return { failure };
  const { variant, start, moves } = game;
  return { value: { variant, start, moves, ply: moves.length } };
}

async function lineFromPosition(text: string, variant: Variant): Promise<Answer<Line>> {
  const { value: report, failure } = await readPosition(text, variant);
  return failure ? { failure } : { value: lineFrom(report.position, variant) };
}

/** Text with a tag or a point's name in it is read as a record, and any other as a position. */
export function lineFromText(text: string, variant: Variant): Promise<Answer<Line>> {
  const isRecord = /\[|[a-e][1-5]/i.test(text);
  return isRecord ? lineFromRecord(new Blob([text])) : lineFromPosition(text.trim(), variant);
}

/** Anyone can write an address, so the server checks both the position and the moves. */
export async function lineFromAddress({ query, fragment }: Address): Promise<Answer<Line>> {
  const variant = query.get("variant") === "classic" ? "classic" : "standard";
  const opening = await lineFromPosition(query.get("position") ?? START, variant);
  const moves = fragment.get("moves")?.replaceAll(".", " ");
  if (opening.failure || !moves) return opening;

  const tags = `[Variant "${variant}"]\n[Position "${opening.value.start}"]\n`;
  const { value: line, failure } = await lineFromRecord(new Blob([tags, moves]));
  if (failure) return { failure };
  const ply = Number(fragment.get("ply") ?? line.ply);
  return { value: Number.isInteger(ply) && ply >= 0 && ply <= line.ply ? { ...line, ply } : line };
}
