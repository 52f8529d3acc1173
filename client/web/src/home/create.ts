// Opening a room, and going to it.
import { useEffect, useState } from "preact/hooks";
import { navigate } from "../app/router";
import { newKey } from "../app/storage";
import { UNREACHABLE, type Failure } from "../net/api";
import type { CreateRequest } from "../net/protocol";
import { takeName } from "../player/name";
import { leaveRoom, listen, send } from "../player/session";
import { amendRoom, askForBothSeats } from "../room/seats";

const SOLVING_RETRY_MS = 1500;

let attempts = 0;

export interface NewRoom {
  request: Omit<CreateRequest, "type" | "key">;
  /** Both players are at this device. */
  both?: true;
}

/** For two players at this device. */
export function localGame(terms: Partial<NewRoom["request"]> = {}): NewRoom {
  const request = { ...terms, name: takeName(), side: "black" } as const;
  return { request, both: true };
}

/** Keeps trying through drops and while the server solves; the key makes that safe. */
export function useCreateRoom() {
  const [wanted, setWanted] = useState<NewRoom | null>(null);
  const [failure, setFailure] = useState<Failure>();

  useEffect(() => {
    if (!wanted) return undefined;
    const key = newKey();
    const id = `create-${++attempts}`;
    let retry: number | undefined;
    let isUnanswered = false;
    const ask = () => (isUnanswered = send({ type: "create", id, key, ...wanted.request }));
    const stop = listen({
      onOpen: ask,
      onDrop: () => setFailure(UNREACHABLE),
      onMessage(message) {
        if (message.type === "error" && (message.id ?? id) === id) {
          isUnanswered = false;
          setFailure(message);
          if (message.code === "solving") retry = setTimeout(ask, SOLVING_RETRY_MS);
          else setWanted(null);
        } else if (message.type === "joined" && message.id === id && message.token) {
          isUnanswered = false;
          const credentials = [{ token: message.token }];
          amendRoom(message.room, () => ({ credentials, owner: "player" }));
          if (wanted.both) askForBothSeats(message.room, takeName());
          navigate(`r/${message.room}`);
        }
      },
    });
    return () => {
      clearTimeout(retry);
      stop();
      if (isUnanswered) leaveRoom();
    };
  }, [wanted]);

  function create(next: NewRoom) {
    setFailure(undefined);
    setWanted((current) => current ?? next);
  }

  function cancel() {
    setFailure(undefined);
    setWanted(null);
  }

  return { create, cancel, busy: wanted !== null, failure };
}
