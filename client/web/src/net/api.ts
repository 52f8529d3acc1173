// Requests to the server's HTTP routes. A refusal is a value, never an exception.
import { signal } from "@preact/signals";
import { href } from "../app/router";
import { RECORD_BYTES } from "./limits";
import type {
  ApiError,
  ErrorCode,
  GameRecord,
  LoginTicket,
  PositionReport,
  Variant,
} from "./protocol";

export interface Failure extends Omit<ApiError, "code"> {
  code: ErrorCode | "unreachable";
}

export type Answer<T> = { value: T; failure?: undefined } | { value?: undefined; failure: Failure };

export const UNREACHABLE: Failure = { code: "unreachable", message: "" };

/** True once the server has asked for its password. */
export const locked = signal(false);

/** The value is what the JSON says, or a Blob for a `.csv` route. */
export async function request<T>(route: string, init?: RequestInit): Promise<Answer<T>> {
  try {
    const response = await fetch(href(`api/${route}`), init);
    const isFile = /\.csv(\?|$)/.test(route);
    if (response.ok) return { value: (await (isFile ? response.blob() : response.json())) as T };
    const failure = (await response.json()) as Failure;
    if (failure.code === "password_required") locked.value = true;
    return { failure };
  } catch {
    // No network, or a proxy's error page in place of JSON.
    return { failure: UNREACHABLE };
  }
}

export function positionQuery(position: string, variant: Variant): string {
  return new URLSearchParams({ position, variant }).toString().replaceAll("+", "%20");
}

export function readPosition(text: string, variant: Variant): Promise<Answer<PositionReport>> {
  return request(`position?${positionQuery(text, variant)}`);
}

/**
 * Takes bytes, so that the server can refuse a file that is not UTF-8. `variant` is for a
 * record that names none, and `game` picks one of several, counting from 1.
 */
export async function readRecord(
  record: Blob,
  variant: Variant,
  game?: number,
): Promise<Answer<GameRecord>> {
  if (record.size > RECORD_BYTES) return { failure: { code: "too_large", message: "" } };
  return request(`records?variant=${variant}${game ? `&game=${game}` : ""}`, {
    method: "POST",
    body: record,
  });
}

export function logIn(password: string): Promise<Answer<LoginTicket>> {
  return request("login", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ password }),
  });
}
