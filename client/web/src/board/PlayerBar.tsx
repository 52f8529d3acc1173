// The strip above or below the board: who plays that side, and what they still need to win.
import type { ComponentChildren } from "preact";
import type { Position, RecordedPlayer, Side, Variant } from "../net/protocol";
import { nameOf, t } from "../text";
import { GOALS, stoneAt } from "./notation";

interface Props {
  side: Side;
  position: Position;
  variant: Variant;
  player?: (RecordedPlayer & { online?: boolean }) | null;
  score?: number;
  toMove?: boolean;
  children?: ComponentChildren;
}

export function StoneDot({ side }: { side: Side }) {
  return <span class={`stone-dot ${side}`} role="img" aria-label={t().sides[side]} />;
}

/** What is still needed to win. Under the standard rules the opponent's stones fill the goal too. */
function Progress({ side, position, variant }: Pick<Props, "side" | "position" | "variant">) {
  const stones = GOALS[side].map((point) => stoneAt(position, point));
  const own = stones.filter((stone) => stone === side).length;
  const theirs = variant === "standard" ? stones.filter(Boolean).length - own : 0;
  const left = stones.length - own - theirs;
  const { needs } = t();
  return (
    <span class="progress" title={t().variantRules[variant]}>
      {stones.map((_, index) => (
        <i key={index} class={index < own ? "own" : index < own + theirs ? "theirs" : undefined} />
      ))}
      {left > 0 ? needs[variant](left) : own > 0 ? needs.nothing : needs.stone}
    </span>
  );
}

export function PlayerBar({ side, position, variant, player, score, toMove, children }: Props) {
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
        <Progress side={side} position={position} variant={variant} />
      </div>
      {children}
    </div>
  );
}
