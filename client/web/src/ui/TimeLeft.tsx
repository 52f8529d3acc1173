// How long it is until a slow game's deadline.
import { useEffect, useState } from "preact/hooks";
import { duration, t } from "../text";

const HOUR_MS = 3_600_000;

export function TimeLeft({ until }: { until: number }) {
  const [, setRedraws] = useState(0);
  const left = Math.max(until - Date.now(), 0);
  const showsSeconds = left < HOUR_MS;
  useEffect(() => {
    const timer = setInterval(() => setRedraws((count) => count + 1), showsSeconds ? 1000 : 20_000);
    return () => clearInterval(timer);
  }, [showsSeconds]);
  return <span role="timer">{t().timeLeft(duration(left))}</span>;
}
