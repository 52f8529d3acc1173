// Dragging a stone with a mouse, a pen or a finger. Taps are left to the points' own buttons.
import type { TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Side } from "../net/protocol";
import { EXTENT, pointNear, STEP, type Spot } from "./layout";
import type { Point } from "./notation";

/** A shaky tap stays a tap. */
const DRAG_THRESHOLD = STEP / 6;

type BoardEvent = TargetedPointerEvent<HTMLElement>;

interface Dragging {
  bottom: Side;
  canLift(point: Point): boolean;
  onLift(point: Point): void;
  onDrop(from: Point, to: Point | undefined): void;
}

function spotUnder(event: BoardEvent): Spot {
  const { left, top, width } = event.currentTarget.getBoundingClientRect();
  return {
    x: ((event.clientX - left) / width) * EXTENT,
    y: ((event.clientY - top) / width) * EXTENT,
  };
}

export function useDrag(board: Dragging) {
  const press = useRef<{ from: Point; spot: Spot; dragged: boolean }>();
  const [lifted, setLifted] = useState<Spot>();

  function release() {
    press.current = undefined;
    setLifted(undefined);
  }

  const handlers = {
    onPointerDown(event: BoardEvent) {
      release();
      const spot = spotUnder(event);
      const from = pointNear(spot, board.bottom);
      if (event.isPrimary && event.button === 0 && from && board.canLift(from)) {
        press.current = { from, spot, dragged: false };
      }
    },
    onPointerMove(event: BoardEvent) {
      const held = press.current;
      if (!held || event.buttons === 0) return;
      const spot = spotUnder(event);
      if (!held.dragged) {
        if (Math.hypot(spot.x - held.spot.x, spot.y - held.spot.y) < DRAG_THRESHOLD) return;
        held.dragged = true;
        // This also takes the coming click away from the button that was pressed.
        event.currentTarget.setPointerCapture(event.pointerId);
        board.onLift(held.from);
      }
      setLifted(spot);
    },
    onPointerUp(event: BoardEvent) {
      const held = press.current;
      release();
      if (held?.dragged) board.onDrop(held.from, pointNear(spotUnder(event), board.bottom));
    },
    onPointerCancel: release,
  };

  return { lifted, handlers };
}
