// The secret that makes this browser one of a player's devices.
import { newKey, stored } from "../app/storage";
import { request, type Answer } from "../net/api";
import type { SavedKey } from "../net/protocol";
import { isTransient } from "../net/queries";

const RETRY_MS = 1500;

/** Two tabs may each make one at the same moment. The later write stands, and both then use it. */
export const savedKey = stored("key", (raw) => (typeof raw === "string" ? raw : null));

/** Safari clears storage after some days, so the cookie is asked before a new key is made. */
export async function findKey(): Promise<string> {
  while (savedKey.value === null) {
    const { value, failure } = await request<SavedKey>("me/cookie", { cache: "no-store" });
    if (failure && isTransient(failure)) await new Promise((done) => setTimeout(done, RETRY_MS));
    else savedKey.update((key) => key ?? value?.key ?? newKey());
  }
  return savedKey.value;
}

/** Like `request`, for the routes that must know the player. */
export async function requestAsPlayer<T>(route: string, init?: RequestInit): Promise<Answer<T>> {
  const headers = new Headers(init?.headers);
  headers.set("Kono-Player", await findKey());
  return request<T>(route, { ...init, headers, cache: "no-store" });
}
