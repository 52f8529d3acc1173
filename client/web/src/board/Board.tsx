// A board to play on: the picture, under a grid of buttons for pointers, keys and screen readers.
import type { TargetedKeyboardEvent } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { playSound } from "../app/sound";
import type { Move } from "../net/protocol";
import { spokenMove, t } from "../text";
import { useDrag } from "./drag";
import { LINES, pointInCell, pointNear, spotOf, STEP } from "./layout";
import { opponent, origin, sideToMove, stoneAt, target, type Point } from "./notation";
import { Picture, type Scene } from "./Picture";

interface Props extends Scene {
  /** The moves that the board lets a player make. */
  moves?: readonly Move[];
  onMove?: (move: Move) => void;
  /** The player touched the board and chose no move. */
  onCancel?: () => void;
  /** The player tried a move that is not offered, or with no `to`, touched a point that has none. */
  onIllegal?: (from: Point, to?: Point) => void;
  /** Set where moves are told through `announce`, so that they are not spoken twice. */
  silent?: boolean;
}

const ARROW_KEYS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function spokenLastMove({ position, last }: Scene): string {
  return last ? spokenMove(opponent(sideToMove(position)), last) : "";
}

function useStoneSound(position: string): void {
  const heard = useRef(position);
  useEffect(() => {
    if (heard.current !== position) playSound("stone");
    heard.current = position;
  }, [position]);
}

export function Board({ moves = [], onMove, onCancel, onIllegal, silent, ...scene }: Props) {
  const { position, bottom } = scene;
  const [chosen, setChosen] = useState<Point>();
  const [cursor, setCursor] = useState(pointInCell(0, LINES.length - 1, bottom));
  useStoneSound(position);

  const canLift = (point: Point) => moves.some((move) => origin(move) === point);
  const selected = chosen && canLift(chosen) ? chosen : undefined;
  const targets = moves.filter((move) => origin(move) === selected).map(target);

  function choose(point: Point | undefined) {
    setChosen(point);
    onCancel?.();
  }

  function tryMove(from: Point | undefined, to: Point | undefined): boolean {
    if (!from || !to || !moves.includes(from + to)) return false;
    setChosen(undefined);
    onMove?.(from + to);
    return true;
  }

  function tap(point: Point) {
    if (tryMove(selected, point)) return;
    if (!canLift(point)) onIllegal?.(selected ?? point, selected && point);
    choose(point !== selected && canLift(point) ? point : undefined);
  }

  const { lifted, handlers } = useDrag({
    bottom,
    canLift: (point) => canLift(point) || Boolean(onIllegal && stoneAt(position, point)),
    onLift: choose,
    onDrop(from, to) {
      if (tryMove(from, to) || to === from) return;
      setChosen(undefined);
      if (to) onIllegal?.(from, to);
    },
  });

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>) {
    if (event.key === "Escape") choose(undefined);
    // As in any grid, these go to the ends of the row, and so must not step through the game.
    if (event.key === "Home" || event.key === "End") {
      event.preventDefault();
      const row = document.activeElement?.closest("[role=row]")?.querySelectorAll("button");
      row?.[event.key === "Home" ? 0 : row.length - 1]?.focus();
    }
    const step = ARROW_KEYS[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    const { x, y } = spotOf(cursor, bottom);
    const next = pointNear({ x: x + step[0] * STEP, y: y + step[1] * STEP }, bottom);
    if (next) event.currentTarget.querySelector<HTMLElement>(`[data-point=${next}]`)?.focus();
  }

  function cell(point: Point) {
    const isTarget = targets.includes(point);
    return (
      <div key={point} role="gridcell">
        <button
          data-point={point}
          class={canLift(point) ? "movable" : isTarget ? "reachable" : undefined}
          tabIndex={point === cursor ? 0 : -1}
          aria-label={t().point(point, stoneAt(position, point), isTarget)}
          aria-pressed={canLift(point) ? point === selected : undefined}
          onFocus={() => setCursor(point)}
          // A mouse leaves the focus alone, so that the arrow keys still step through the moves.
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => tap(point)}
        />
      </div>
    );
  }

  return (
    <div class="board" data-position={position} {...handlers}>
      <Picture {...scene} selected={selected} targets={targets} lifted={lifted} />
      <div class="points" role="grid" aria-label={t().boardHelp} onKeyDown={onKeyDown}>
        {LINES.map((row) => (
          <div key={row} role="row">
            {LINES.map((column) => cell(pointInCell(column, row, bottom)))}
          </div>
        ))}
      </div>
      <p class="unseen" aria-live="polite">
        {!silent && spokenLastMove(scene)}
      </p>
    </div>
  );
}
