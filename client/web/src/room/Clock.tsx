// One side's clock. It is worked out from the last state, so a throttled timer cannot make it drift.
import { useEffect, useState } from "preact/hooks";
import { playSound } from "../app/sound";
import type { Side, TimeControl } from "../net/protocol";
import { t } from "../text";
import { timeLeft, type Snapshot } from "./snapshot";

const TICK_MS = 100;
const LAG_FORGIVEN_MS = 1000;
const TENTHS_BELOW_MS = 10_000;

function lowTimeMs({ initial_ms }: TimeControl): number {
  return Math.min(Math.max(initial_ms / 8, 10_000), 60_000);
}

export function wholeSeconds(ms: number): string {
  const pad = (part: number) => String(part).padStart(2, "0");
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  return `${hours > 0 ? `${hours}:${pad(minutes % 60)}` : minutes}:${pad(seconds % 60)}`;
}

function format(ms: number): string {
  const whole = wholeSeconds(ms);
  return ms < TENTHS_BELOW_MS ? `${whole}.${Math.floor(ms / 100) % 10}` : whole;
}

interface Props {
  snapshot: Snapshot;
  control: TimeControl;
  side: Side;
  ours: boolean;
  /** When our unanswered move was made. The clock then stands for as long as lag is forgiven. */
  movedAt?: number;
}

export function Clock({ snapshot, control, side, ours, movedAt }: Props) {
  const running = snapshot.state.clock?.running === side;
  const [, setTick] = useState(0);
  const now = Date.now();
  const left = timeLeft(snapshot, side, Math.max(movedAt ?? now, now - LAG_FORGIVEN_MS));
  const low = left < lowTimeMs(control);
  const warn = low && ours && snapshot.state.status === "playing";

  useEffect(() => {
    if (!running) return undefined;
    const timer = setInterval(() => setTick((tick) => tick + 1), TICK_MS);
    return () => clearInterval(timer);
  }, [running]);

  useEffect(() => {
    if (warn) playSound("lowTime");
  }, [warn]);

  return (
    <>
      <span
        class={`clock ${running ? "running" : ""} ${low ? "low" : ""}`}
        role="timer"
        translate={false}
        aria-label={t().clockOf(t().sides[side])}
      >
        {format(left)}
      </span>
      <span class="unseen" aria-live="assertive">
        {warn && t().lowTime}
      </span>
    </>
  );
}
