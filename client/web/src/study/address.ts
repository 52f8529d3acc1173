// Keeps a study screen's place in the address bar, so that a reload or Back returns to it.
import { useLayoutEffect } from "preact/hooks";
import { rewriteAddress } from "../app/router";

/** Safari throws if the address changes as fast as a held arrow key steps. */
const DELAY_MS = 150;

/** Null leaves the address alone. */
export function useAddress(path: string | null): void {
  useLayoutEffect(() => {
    if (path === null) return undefined;
    const stop = () => {
      clearTimeout(timer);
      removeEventListener("click", write, { capture: true });
      removeEventListener("popstate", stop);
    };
    const write = () => {
      stop();
      rewriteAddress(path);
    };
    const timer = setTimeout(write, DELAY_MS);
    // A click may follow a link, and then it would be too late.
    addEventListener("click", write, { capture: true });
    addEventListener("popstate", stop);
    return stop;
  }, [path]);
}

/** Ignores whatever a chat app left on the end of the link. */
export function wholeNumber(text: string | null): number | undefined {
  const digits = /^\d{1,15}/.exec(text ?? "")?.[0];
  return digits === undefined ? undefined : Number(digits);
}
