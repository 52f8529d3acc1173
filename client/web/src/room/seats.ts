// The seats that this browser holds, kept so that they can be taken back.
import { isRecord, newKey, stored } from "../app/storage";
import type { GameEntry } from "../net/protocol";

/** Of the rooms that are finished, or to which the server would return the player anyway. */
const SPARE_ROOMS_KEPT = 30;
/** A server that was started on the wrong data folder lacks every room, but only for a while. */
const MISSING_ROOM_KEPT_MS = 30 * 24 * 60 * 60 * 1000;

/**
 * A token holds a seat. A key asks for one, and gets the same one however often it is sent. With
 * `both` it asks for the player's second seat, in a game for two at one device.
 */
export type Credential = { token: string } | { key: string; name: string; both?: boolean };

export interface HeldRoom {
  code: string;
  /** Two when both players are at this device. */
  credentials: Credential[];
  /** Whose the first seat is: this browser's player's, or not. Absent until `adopt` has told. */
  owner?: "player" | "other";
  /** The server has been told that both seats are at this device. */
  both?: true;
  /** The game is over and no rematch is offered. Storage may hold an object for true. */
  finished?: boolean;
  /** When the server first said that there is no such room, if it has said so ever since. */
  missingSince?: number;
}

function isHeldRoom(raw: unknown): raw is HeldRoom {
  return (
    isRecord(raw) &&
    typeof raw.code === "string" &&
    Array.isArray(raw.credentials) &&
    raw.credentials.every(isRecord)
  );
}

/** The most recently visited first. */
export const heldRooms = stored("seats", (raw) =>
  Array.isArray(raw) ? raw.filter(isHeldRoom) : [],
);

const secretOf = (held: Credential) => ("token" in held ? held.token : held.key);

export function credentialsFor(code: string): Credential[] {
  return heldRooms.value.find((room) => room.code === code)?.credentials ?? [];
}

export function holdsToken(code: string, token: string): boolean {
  return credentialsFor(code).some((held) => secretOf(held) === token);
}

function isSpare({ finished, owner, credentials }: HeldRoom): boolean {
  return Boolean(finished) || (owner === "player" && credentials.length === 1);
}

export function amendRoom(code: string, change: (room: HeldRoom) => Partial<HeldRoom>): void {
  heldRooms.update((rooms) => {
    const before = rooms.find((room) => room.code === code) ?? { code, credentials: [] };
    const all = [{ ...before, ...change(before) }, ...rooms.filter((room) => room !== before)];
    const tooOld = all.filter(isSpare).slice(SPARE_ROOMS_KEPT);
    return all.filter((room) => room.credentials.length > 0 && !tooOld.includes(room));
  });
}

/** The board is seen from the seat that was added last. */
export function addCredential(code: string, added: Credential): void {
  amendRoom(code, ({ credentials }) => ({
    credentials: [added, ...credentials.filter((held) => secretOf(held) !== secretOf(added))],
  }));
}

/** The key is stored before it is sent, so that the seat is found again if the answer is lost. */
export function askForSeat(code: string, name: string): Credential {
  const isFirst = credentialsFor(code).length === 0;
  const credential = { key: newKey(), name };
  addCredential(code, credential);
  if (isFirst) noteRoom(code, { owner: "player" });
  return credential;
}

/** For a player who has one seat in the room, and will play both at this device. */
export function askForBothSeats(code: string, name: string): void {
  amendRoom(code, ({ credentials, owner }) => ({
    credentials: [...credentials, { key: newKey(), name, both: owner === "player" }],
    both: true,
  }));
}

/** Asks for the player's seats in a game, unless this browser holds them already. */
export function returnTo({ room, both }: GameEntry, name: string): void {
  if (credentialsFor(room).length === 0) askForSeat(room, name);
  if (both && credentialsFor(room).length === 1) askForBothSeats(room, name);
}

export function noteRoom(code: string, facts: Pick<HeldRoom, "owner" | "both">): void {
  heldRooms.update((rooms) =>
    rooms.map((room) => (room.code === code ? { ...room, ...facts } : room)),
  );
}

export function replaceCredential(code: string, old: Credential, next: Credential | null): void {
  amendRoom(code, ({ credentials }) => ({
    credentials: credentials.flatMap((held) =>
      secretOf(held) === secretOf(old) ? (next ?? []) : held,
    ),
  }));
}

/** Records whether the server has this room. It is forgotten once it has been missing for long. */
export function noteMissing(code: string, isMissing: boolean): void {
  const now = Date.now();
  heldRooms.update((rooms) =>
    rooms.flatMap((room) => {
      if (room.code !== code) return room;
      const missingSince = isMissing ? (room.missingSince ?? now) : undefined;
      return now - (missingSince ?? now) > MISSING_ROOM_KEPT_MS ? [] : { ...room, missingSince };
    }),
  );
}
