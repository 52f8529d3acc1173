// The strip above or below the board: who plays that side, and how near they are to their goal.
import type { ComponentChildren } from "preact";
import type { Position, RecordedPlayer, Side } from "../net/protocol";
import { nameOf, t } from "../text";
import { GOALS, stoneAt } from "./notation";

interface Props {
  side: Side;
  position: Position;
  player?: (RecordedPlayer & { online?: boolean }) | null;
  score?: number;
  toMove?: boolean;
  children?: ComponentChildren;
}

export function StoneDot({ side }: { side: Side }) {
  return <span class={`stone-dot ${side}`} role="img" aria-label={t().sides[side]} />;
}

function Progress({ side, position }: Pick<Props, "side" | "position">) {
  const goal = GOALS[side];
  const arrived = goal.filter((point) => stoneAt(position, point) === side).length;
  const label = t().progress(arrived, goal.length);
  return (
    <span class="progress" role="img" aria-label={label} title={label}>
      {goal.map((_, index) => (
        <i key={index} class={index < arrived ? "arrived" : undefined} />
      ))}
    </span>
  );
}

export function PlayerBar({ side, position, player, score, toMove, children }: Props) {
  const online = player?.bot ? undefined : player?.online;
  return (
    <div class={`player ${toMove ? "to-move" : ""}`} data-side={side}>
      <StoneDot side={side} />
      <div class="player-facts">
        <div class="player-name">
          <bdi>{nameOf(player, side)}</bdi>
          {online === true && <span class="online" role="img" aria-label={t().online} />}
          {online === false && <span class="tag">{t().offline}</span>}
          {score !== undefined && <span class="tag score">{t().score(score)}</span>}
        </div>
        <Progress side={side} position={position} />
      </div>
      {children}
    </div>
  );
}
