// What the analysis board holds: a game, and perhaps a side line that leaves the game as it was.
import { positionAfter } from "../board/notation";
import type { GameRecord, Move, Position, Result, Side, Variant } from "../net/protocol";
import { nameOf } from "../text";

export interface Line {
  variant: Variant;
  start: Position;
  moves: readonly Move[];
  /** How many of the moves the board shows. */
  ply: number;
}

export interface Study {
  game: Line;
  names?: Partial<Record<Side, string>>;
  result?: Result | null;
  /** While there is one it is on the board, and `game.ply` is where the game was left. */
  sideLine?: Line;
  bottom?: Side;
}

export function lineFrom(start: Position, variant: Variant): Line {
  return { variant, start, moves: [], ply: 0 };
}

export function positionOf({ start, moves, ply }: Line): Position {
  return positionAfter(start, moves.slice(0, ply));
}

export function studyOf(record: GameRecord, ply = record.moves.length): Study {
  const { variant, start, moves, players, result } = record;
  const name = (side: Side) => (players[side] ? nameOf(players[side], side) : undefined);
  return {
    game: { variant, start, moves, ply: Math.min(ply, moves.length) },
    names: { black: name("black"), white: name("white") },
    result,
  };
}

export function shownLine({ game, sideLine }: Study): Line {
  return sideLine ?? game;
}

/** How many of a line's moves, from the first, are the game's too. */
export function sharedPlies(line: Line, game: Line): number {
  if (line.start !== game.start || line.variant !== game.variant) return 0;
  const parting = line.moves.findIndex((move, index) => move !== game.moves[index]);
  return parting < 0 ? line.moves.length : parting;
}

export function withStep(study: Study, ply: number): Study {
  const line = { ...shownLine(study), ply };
  return study.sideLine ? { ...study, sideLine: line } : { ...study, game: line };
}

export function withMove(study: Study, move: Move): Study {
  const { game, sideLine, result } = study;
  const shown = shownLine(study);
  const ply = shown.ply + 1;
  if (shown.moves[shown.ply] === move) return withStep(study, ply);

  const line = { ...shown, moves: [...shown.moves.slice(0, shown.ply), move], ply };
  const shared = sharedPlies(line, game);
  if (shared === ply) return { ...study, game: { ...game, ply }, sideLine: undefined };
  const goesOn = !sideLine && !result && shared === game.moves.length;
  if (goesOn) return { ...study, game: line };
  const leftAt = line.start === game.start ? shared : game.ply;
  return { ...study, game: { ...game, ply: leftAt }, sideLine: line };
}

/** A position that was set up is a side line too, unless there is no game to keep. */
export function withPosition(study: Study, position: Position, variant: Variant): Study {
  const shown = shownLine(study);
  if (position === positionOf(shown) && variant === shown.variant) return study;
  const line = lineFrom(position, variant);
  return study.game.moves.length > 0
    ? { ...study, sideLine: line }
    : { game: line, bottom: study.bottom };
}
