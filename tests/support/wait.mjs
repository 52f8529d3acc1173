// Waiting with a deadline, so that a test that would hang says what it was waiting for.
import { setTimeout as pause } from "node:timers/promises";

// Long enough for a sanitizer build on a loaded machine.
export const PATIENCE_MS = Number(process.env.KONO_PATIENCE_MS ?? 60_000);
const POLL_MS = 50;

const gaveUp = (what) =>
  new Error(`Gave up waiting for ${typeof what === "function" ? what() : what}`);

export async function within(promise, what, patienceMs = PATIENCE_MS) {
  let timer;
  const deadline = new Promise((_, reject) => {
    timer = setTimeout(() => reject(gaveUp(what)), patienceMs);
  });
  try {
    return await Promise.race([promise, deadline]);
  } finally {
    clearTimeout(timer);
  }
}

/** The first truthy result of `check`, which runs now and at each "change" event of `emitter`. */
export async function waitFor(emitter, check, what, patienceMs) {
  let listener;
  const found = new Promise((resolve, reject) => {
    listener = () => {
      try {
        const result = check();
        if (!result) return;
        emitter.off("change", listener);
        resolve(result);
      } catch (error) {
        reject(error);
      }
    };
    emitter.on("change", listener);
    listener();
  });
  try {
    return await within(found, what, patienceMs);
  } finally {
    emitter.off("change", listener);
  }
}

/** The first truthy result of `check`, for conditions that no event announces. */
export async function poll(check, what, patienceMs = PATIENCE_MS) {
  for (const end = Date.now() + patienceMs; Date.now() < end; await pause(POLL_MS)) {
    const result = await check();
    if (result) return result;
  }
  throw gaveUp(what);
}
