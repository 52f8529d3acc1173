// The minutes and seconds until a moment. This file is part of the first load.
import { useEffect, useState } from "preact/hooks";
import { wholeSeconds } from "../room/Clock";

export function Countdown({ until, say }: { until: number; say: (time: string) => string }) {
  const [ticks, setTicks] = useState(0);
  const left = Math.max(until - Date.now(), 0);
  const isOver = left === 0;
  useEffect(() => {
    if (isOver) return undefined;
    const timer = setTimeout(() => setTicks(ticks + 1), (until - Date.now()) % 1000);
    return () => clearTimeout(timer);
  }, [ticks, until, isOver]);
  return (
    <span class="countdown" role="timer">
      {say(wholeSeconds(left))}
    </span>
  );
}
