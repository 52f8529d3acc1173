// Hooks that ask the server a question, and ask again after a transient failure.
import { useEffect, useState } from "preact/hooks";
import { positionQuery, request, type Answer, type Failure } from "./api";
import type * as Wire from "./protocol";

const RETRY_MS = 1500;
const TRANSIENT: Failure["code"][] = ["unreachable", "solving", "rate_limited", "unavailable"];

/** Neither a value nor a failure while the first answer is on its way. */
export type Query<T> = Partial<Answer<T>>;

export function isTransient(failure: Failure): boolean {
  return TRANSIENT.includes(failure.code);
}

/** A change of `version` asks again, and keeps the last answer meanwhile. */
export function useQuery<T>(
  route: string | null,
  get: (route: string, init: RequestInit) => Promise<Answer<T>> = request,
  version = "",
): Query<T> {
  const [latest, setLatest] = useState<{ route: string; answer: Answer<T> }>();

  useEffect(() => {
    if (route === null) return undefined;
    const wanted = new AbortController();
    let retry: number | undefined;
    const ask = async () => {
      const answer = await get(route, { signal: wanted.signal });
      if (wanted.signal.aborted) return;
      setLatest({ route, answer });
      if (answer.failure && isTransient(answer.failure)) {
        retry = setTimeout(() => void ask(), RETRY_MS);
      }
    };
    void ask();
    return () => {
      wanted.abort();
      clearTimeout(retry);
    };
  }, [route, get, version]);

  return latest?.route === route ? latest.answer : {};
}

export function useServerInfo(): Query<Wire.ServerInfo> {
  return useQuery("server");
}

export function useRoomSummary(code: string): Query<Wire.RoomSummary> {
  return useQuery(`rooms/${code}`);
}

export function useGame(id: string): Query<Wire.GameRecord> {
  return useQuery(`games/${id}`);
}

export function useReview(id: string | null): Query<Wire.Review> {
  return useQuery(id && `games/${id}/review`);
}

export function usePosition(position: string, variant: Wire.Variant): Query<Wire.PositionReport> {
  return useQuery(`position?${positionQuery(position, variant)}`);
}

export function useAnalysis(position: string | null, variant: Wire.Variant): Query<Wire.Analysis> {
  return useQuery(position && `analysis?${positionQuery(position, variant)}`);
}
