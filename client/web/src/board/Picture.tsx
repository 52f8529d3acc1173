// The board as a drawing. It takes no input, and is hidden from screen readers.
import { useId, useMemo, useRef } from "preact/hooks";
import type { Move, MoveEvaluation, Position, Side } from "../net/protocol";
import { EXTENT, LINES, pathThrough, spotOf, STONE_RADIUS, type Spot } from "./layout";
import { ArrowMark, Trail, ValueMark, type Arrow } from "./Marks";
import { areDiagonalNeighbours, FILES, GOALS, PASS, pointAt } from "./notation";
import { POINTS, SIDES, SIZE, type Point } from "./notation";
import { follow, stonesOf } from "./stones";

export interface Scene {
  position: Position;
  /** The side whose home is nearest the viewer. */
  bottom: Side;
  last?: Move | null;
  /** The side whose goal is full. */
  filled?: Side | null;
  arrows?: readonly Arrow[];
  values?: readonly MoveEvaluation[];
}

/** What the player is selecting or dragging. */
export interface Touch {
  selected?: Point;
  targets?: readonly Point[];
  /** Where the selected stone is, while it is being dragged. */
  lifted?: Spot;
}

const LABEL_INSET = 19;

// The lines look the same from both sides.
const segment = (a: Point, b: Point) => pathThrough([spotOf(a, "black"), spotOf(b, "black")]);
const GRID = LINES.map(
  (i) =>
    segment(pointAt(i, 0), pointAt(i, SIZE - 1)) + segment(pointAt(0, i), pointAt(SIZE - 1, i)),
).join("");
const DIAGONALS = POINTS.flatMap((a) =>
  POINTS.filter((b) => a < b && areDiagonalNeighbours(a, b)).map((b) => segment(a, b)),
).join("");
/** The paths also cross between the points, so each point is marked by a line of no length. */
const DOTS = POINTS.map((point) => segment(point, point)).join("");

function Surface({ bottom, filled }: Pick<Scene, "bottom" | "filled">) {
  return (
    <>
      {SIDES.map((side) => (
        <path
          key={side}
          class={`goal ${side} ${filled === side ? "filled" : ""}`}
          d={pathThrough(GOALS[side].map((point) => spotOf(point, bottom)))}
        />
      ))}
      <path class="grid" d={GRID} />
      <path class="paths" d={DIAGONALS} />
      <path class="dots" d={DOTS} />
      {LINES.map((i) => (
        <g key={i} class="coordinates">
          <text x={spotOf(pointAt(i, 0), bottom).x} y={EXTENT - LABEL_INSET}>
            {FILES[i]}
          </text>
          <text x={LABEL_INSET} y={spotOf(pointAt(0, i), bottom).y}>
            {i + 1}
          </text>
        </g>
      ))}
    </>
  );
}

function StoneShape({ spot, paint, class: name }: { spot: Spot; paint: string; class: string }) {
  return (
    <g class={`stone ${name}`} style={{ transform: `translate(${spot.x}px, ${spot.y}px)` }}>
      <circle class="shadow" cx={2} cy={4} r={STONE_RADIUS} />
      <circle r={STONE_RADIUS} fill={`url(#${paint})`} />
    </g>
  );
}

function Stones({ position, bottom, selected, lifted }: Scene & Touch) {
  const id = useId();
  const previous = useRef(stonesOf(position));
  const stones = useMemo(() => (previous.current = follow(previous.current, position)), [position]);
  const held = lifted && stones.find(({ point }) => point === selected);
  return (
    <>
      {SIDES.map((side) => (
        <radialGradient key={side} id={id + side} class={side} cx="36%" cy="30%" r="75%">
          <stop offset="0" />
          <stop offset="0.55" />
          <stop offset="1" />
        </radialGradient>
      ))}
      {stones.map((stone, index) => (
        <StoneShape
          key={index}
          class={stone === held ? "held" : ""}
          spot={lifted && stone === held ? lifted : spotOf(stone.point, bottom)}
          paint={id + stone.side}
        />
      ))}
      {/* SVG has no z-index, and reordering the stones would cancel their sliding. */}
      {held && <StoneShape class="held lifted" spot={lifted} paint={id + held.side} />}
    </>
  );
}

export function Picture(props: Scene & Touch) {
  const { bottom, last, filled, selected, targets = [], arrows = [], values = [] } = props;
  const disc = (name: string, point: Point, radius: number) => {
    const { x, y } = spotOf(point, bottom);
    return <circle key={name + point} class={name} cx={x} cy={y} r={radius} />;
  };
  return (
    <svg class="picture" viewBox={`0 0 ${EXTENT} ${EXTENT}`} aria-hidden="true">
      <Surface bottom={bottom} filled={filled} />
      <g>
        {last && last !== PASS && <Trail move={last} bottom={bottom} />}
        {selected && disc("selected", selected, STONE_RADIUS + 9)}
        {targets.map((point) => disc("target", point, 17))}
      </g>
      <Stones {...props} />
      {arrows.map((arrow) => arrow.move !== PASS && <ArrowMark arrow={arrow} bottom={bottom} />)}
      {values.map((each) => each.move !== PASS && <ValueMark evaluation={each} bottom={bottom} />)}
    </svg>
  );
}

/** A board to look at only. Without a `label` it is decoration. */
export function Diagram({ label, ...scene }: Scene & Touch & { label?: string }) {
  return (
    <div class="board" role={label ? "img" : undefined} aria-label={label}>
      <Picture {...scene} />
    </div>
  );
}
