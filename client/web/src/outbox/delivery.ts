// Delivers the outbox on every screen. Only the room on the screen delivers its own actions.
import { computed, signal } from "@preact/signals";
import { address, navigate } from "../app/router";
import { notify } from "../app/Toast";
import type { ServerMessage } from "../net/protocol";
import { listen, online, send } from "../player/session";
import { Room } from "../room/room";
import { credentialsFor, type Credential } from "../room/seats";
import { t } from "../text";
import { markNotSent, pending, remove, takeOver } from "./outbox";

export const roomOnScreen = signal<string | null>(null);

/** Enters the rooms that have pending actions one by one, each until it has none. */
function deliverToRooms(): () => void {
  let visited: Room | undefined;

  function visit(code: string | undefined, credentials: readonly Credential[]): void {
    visited?.close();
    visited = undefined;
    if (code === undefined) return;
    visited = new Room(code, credentials, {
      isOnScreen: false,
      onRefused(failure, refused) {
        const others = credentials.filter((credential) => credential !== refused);
        if (others.length > 0) visit(code, others);
        else visited?.failAll(failure);
      },
    });
  }

  const next = computed(() => {
    if (!online.value) return undefined;
    return pending.value.find(({ room }) => room && room !== roomOnScreen.value)?.room;
  });
  const stop = next.subscribe((code) =>
    visit(code, code ? credentialsFor(code).filter((held) => "token" in held) : []),
  );
  return () => {
    stop();
    visited?.close();
  };
}

/** The server does each of these once, however often it is sent with the same key. */
function deliverToClubs(): () => void {
  const inFlight = new Set<string>();

  function flush(): void {
    for (const { id, room, request } of pending.value) {
      if (room !== undefined || inFlight.has(id)) continue;
      if (send({ ...request, id, key: id })) inFlight.add(id);
    }
  }

  function receive(message: ServerMessage): void {
    const id = "id" in message && message.id;
    if (typeof id !== "string" || !inFlight.delete(id)) return;
    const entry = pending.value.find((each) => each.id === id);
    if (entry && message.type === "error") markNotSent(entry, message);
    else if (entry) remove(entry);
    if (message.type !== "club") return;
    if (address.value.path === "c/new") navigate(`c/${message.club}`);
    else notify(t().clubCreated(message.name));
  }

  const stops = [
    listen({ onOpen: flush, onMessage: receive, onDrop: () => inFlight.clear() }),
    pending.subscribe(flush),
  ];
  return () => stops.forEach((stop) => stop());
}

/** Until the returned function is called. */
export function deliverOutbox(): () => void {
  const stops = [listen({ onOpen: takeOver }), deliverToRooms(), deliverToClubs()];
  return () => stops.forEach((stop) => stop());
}
