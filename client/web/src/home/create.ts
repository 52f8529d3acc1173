// Opening a room, and going to it.
import { useEffect, useState } from "preact/hooks";
import { navigate } from "../app/router";
import { newKey } from "../app/storage";
import { UNREACHABLE, type Failure } from "../net/api";
import { Connection } from "../net/connection";
import type { CreateRequest } from "../net/protocol";
import { amendRoom, type Credential } from "../room/seats";
import { t } from "../text";

const SOLVING_RETRY_MS = 1500;

export interface NewRoom {
  request: Omit<CreateRequest, "type" | "key">;
  /** The name of a second player at this device. */
  companion?: string;
}

/** For two players at this device. */
export function localGame(terms: Partial<NewRoom["request"]> = {}): NewRoom {
  const request = { ...terms, name: t().localPlayer(1), side: "black" } as const;
  return { request, companion: t().localPlayer(2) };
}

/** Keeps trying through drops and while the server solves; the key makes that safe. */
export function useCreateRoom() {
  const [wanted, setWanted] = useState<NewRoom | null>(null);
  const [failure, setFailure] = useState<Failure>();

  useEffect(() => {
    if (!wanted) return undefined;
    const key = newKey();
    let retry: number | undefined;
    const ask = () => connection.send({ type: "create", key, ...wanted.request });
    const connection: Connection = new Connection({
      onOpen: ask,
      onDrop: () => setFailure(UNREACHABLE),
      onMessage(message) {
        if (message.type === "error") {
          setFailure(message);
          if (message.code === "solving") retry = setTimeout(ask, SOLVING_RETRY_MS);
          else setWanted(null);
        } else if (message.type === "joined" && message.token) {
          const credentials: Credential[] = [{ token: message.token }];
          if (wanted.companion) credentials.push({ key: newKey(), name: wanted.companion });
          amendRoom(message.room, () => ({ credentials }));
          navigate(`r/${message.room}`);
        }
      },
    });
    return () => {
      clearTimeout(retry);
      connection.close();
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
