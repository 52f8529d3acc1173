// Arranging a position by hand.
import { useState } from "preact/hooks";
import { Board } from "../board/Board";
import { carry, fileOf, POINTS, rankOf, SIDES, sideToMove, START } from "../board/notation";
import { stoneAt, withSideToMove, type Point } from "../board/notation";
import { Stage, Status } from "../board/Stage";
import { VariantChoice } from "../home/Terms";
import type { Move, Position, Side, Variant } from "../net/protocol";
import { usePosition } from "../net/queries";
import { t } from "../text";
import { Choice } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import { positionOf, type Line } from "./line";
import { words } from "./words";

const colourOf = (point: Point) => (fileOf(point) + rankOf(point)) % 2;

/** Any stone may go to any free point that diagonal steps could take it to. */
function placements(position: Position): Move[] {
  const free = POINTS.filter((point) => !stoneAt(position, point));
  return POINTS.filter((point) => stoneAt(position, point)).flatMap((from) =>
    free.filter((to) => colourOf(to) === colourOf(from)).map((to) => from + to),
  );
}

interface Props {
  line: Line;
  bottom: Side;
  onDone: (position: Position, variant: Variant) => void;
  onCancel: () => void;
}

export function Setup({ line, bottom, onDone, onCancel }: Props) {
  const [position, setPosition] = useState(positionOf(line));
  const [variant, setVariant] = useState(line.variant);
  const { failure } = usePosition(position, variant);

  const board = (
    <Board
      position={position}
      bottom={bottom}
      moves={placements(position)}
      onMove={(move) => setPosition(carry(position, move))}
    />
  );

  return (
    <Stage title={words().setUpTitle} board={board}>
      <Status headline={words().setUpTitle} detail={words().setUpHow} />
      <div class="stack panel-section">
        <Choice
          legend={words().sideToMove}
          options={SIDES}
          label={(side) => t().sides[side]}
          value={sideToMove(position)}
          onChange={(side) => setPosition(withSideToMove(position, side))}
        />
        <VariantChoice value={variant} onChange={setVariant} />
        <Problem failure={failure} />
        <div class="buttons">
          <button class="button" onClick={() => setPosition(START)}>
            {words().reset}
          </button>
          <button class="button" onClick={onCancel}>
            {t().cancel}
          </button>
          <button
            class="button primary"
            disabled={failure !== undefined}
            onClick={() => onDone(position, variant)}
          >
            {t().done}
          </button>
        </div>
      </div>
    </Stage>
  );
}
