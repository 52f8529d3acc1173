// The session and the player's routes, for as long as a component is shown.
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import type { Failure } from "../net/api";
import type { Listener } from "../net/connection";
import type { ClientMessage } from "../net/protocol";
import { useQuery, type Query } from "../net/queries";
import { requestAsPlayer } from "./key";
import { ask, listen, me } from "./session";

/** `listener` may be a new object at every render. */
export function useSession(listener: Partial<Listener>): void {
  const latest = useRef(listener);
  latest.current = listener;
  useEffect(
    () =>
      listen({
        onOpen: () => latest.current.onOpen?.(),
        onMessage: (message) => latest.current.onMessage?.(message),
        onDrop: () => latest.current.onDrop?.(),
      }),
    [],
  );
}

/**
 * Asks again after a drop, when the player changes, and when `version` does. The last answer stays
 * until the next arrives.
 */
export function usePlayerQuery<T>(route: string | null, version: string | number = 0): Query<T> {
  const [returns, setReturns] = useState(0);
  const wasDown = useRef(false);
  useSession({
    onDrop: () => (wasDown.current = true),
    onOpen: () => wasDown.current && setReturns((count) => count + 1),
  });
  const player = me.value?.player;
  return useQuery(player ? route : null, requestAsPlayer<T>, `${player} ${returns} ${version}`);
}

/** One request at a time, for a button. `send` resolves to whether it succeeded. */
export function useAsk() {
  const [state, setState] = useState<{ busy: boolean; failure?: Failure }>({ busy: false });
  const busy = useRef(false);
  const send = useCallback(async (request: ClientMessage) => {
    if (busy.current) return false;
    setState({ busy: (busy.current = true) });
    const { failure } = await ask(request);
    setState({ busy: (busy.current = false), failure });
    return !failure;
  }, []);
  return { send, ...state };
}
