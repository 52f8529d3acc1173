// The host's key, and requests to the routes that need it.
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { href } from "../app/router";
import { stored } from "../app/storage";
import { request, UNREACHABLE, type Answer, type Failure } from "../net/api";
import { useQuery, type Query } from "../net/queries";

export const hostKey = stored("host", (raw) => (typeof raw === "string" ? raw : null));

/** Rises after each change, so that whatever is shown is fetched again. */
export const changes = signal(0);

const keyHeader = () => ({ "Kono-Host": hostKey.value ?? "" });

export function requestAsHost<T>(route: string, init?: RequestInit): Promise<Answer<T>> {
  return request<T>(`host/${route}`, { ...init, headers: keyHeader() });
}

export function useHostQuery<T>(route: string): Query<T> {
  return useQuery<T>(route, requestAsHost, String(changes.value));
}

export function post<T>(route: string, body?: object): Promise<Answer<T>> {
  return requestAsHost(route, { method: "POST", body: body && JSON.stringify(body) });
}

export function remove<T>(route: string): Promise<Answer<T>> {
  return requestAsHost(route, { method: "DELETE" });
}

export async function fetchBackup(): Promise<Answer<Blob>> {
  try {
    const response = await fetch(href("api/host/backup"), { headers: keyHeader() });
    if (response.ok) return { value: await response.blob() };
    return { failure: (await response.json()) as Failure };
  } catch {
    return { failure: UNREACHABLE };
  }
}

/** Runs one action at a time, and keeps its failure for the screen to show. */
export function useAction() {
  const [state, setState] = useState<{ busy?: boolean; failure?: Failure }>({});

  function run<T>(action: () => Promise<Answer<T>>, onDone?: (value: T) => void): void {
    if (state.busy) return;
    setState({ busy: true });
    void action().then((answer) => {
      setState({ failure: answer.failure });
      changes.value++;
      if (!answer.failure) onDone?.(answer.value);
    });
  }

  return { ...state, run };
}
