// This tab's WebSocket. It says `hello` whenever it connects, and every screen shares it.
import { batch, effect, signal } from "@preact/signals";
import { restartScreen } from "../app/router";
import { changeSettings, settings } from "../app/settings";
import { forgetAllBut, newKey } from "../app/storage";
import { notify } from "../app/Toast";
import { UNREACHABLE, type Answer, type Failure } from "../net/api";
import { Connection, type Listener } from "../net/connection";
import type * as Wire from "../net/protocol";
import { t } from "../text";
import { deviceLabel } from "./browser";
import { findKey, requestAsPlayer, savedKey } from "./key";

const HELLO_ID = "hello";

export type Message<Type> = Extract<Wire.ServerMessage, { type: Type }>;

/** Null until the server first says who we are. It stays through a drop. */
export const me = signal<Message<"me"> | null>(null);
/** True from the answer to `hello` until the link drops. */
export const online = signal(false);

const listeners = new Set<Partial<Listener>>();
let connection: Connection | undefined;
let started = false;
let keyInUse = "";
let keyInCookie: string | undefined;
let requests = 0;

/** A listener that is added meanwhile is left out, and so is one that is removed. */
function tell(call: (listener: Partial<Listener>) => void): void {
  batch(() => {
    for (const listener of [...listeners]) if (listeners.has(listener)) call(listener);
  });
}

export function hello(): Wire.HelloRequest {
  const { name } = settings.value;
  return { type: "hello", id: HELLO_ID, key: keyInUse, name, device: deviceLabel() };
}

async function keepKeyInCookie(): Promise<void> {
  const key = keyInUse;
  if (key === keyInCookie) return;
  const { failure } = await requestAsPlayer("me/cookie", { method: "POST" });
  if (!failure) keyInCookie = key;
}

/** Leaves nothing of the player in this browser, which becomes a new player. */
export function forgetPlayer(): void {
  const old = keyInUse;
  batch(() => {
    forgetAllBut("settings", "key");
    changeSettings({ name: "" });
    savedKey.update((key) => (key === old || key === null ? newKey() : key));
  });
  restartScreen();
  notify(t().signedOut);
}

function receive(message: Wire.ServerMessage): void {
  const answersHello = "id" in message && message.id === HELLO_ID;
  if (message.type === "me") me.value = message;
  if (!answersHello) tell((listener) => listener.onMessage?.(message));
  else if (message.type !== "error") {
    online.value = true;
    tell((listener) => listener.onOpen?.());
    void keepKeyInCookie();
  } else if (message.code === "signed_out") forgetPlayer();
  else {
    // Like any error without an id, it concerns the whole connection.
    tell((listener) => listener.onMessage?.({ ...message, id: undefined }));
    reconnect();
  }
}

function dropped(): void {
  online.value = false;
  tell((listener) => listener.onDrop?.());
}

async function start(): Promise<void> {
  started = true;
  keyInUse = await findKey();
  connection = new Connection({
    onOpen: () => connection?.send(hello()),
    onMessage: receive,
    onDrop: dropped,
  });
  effect(() => {
    const key = savedKey.value;
    if (key === null || key === keyInUse) return;
    keyInUse = key;
    me.value = null;
    queueMicrotask(reconnect);
  });
}

/**
 * `onOpen` is called whenever `hello` has been answered, and at once if it already has: it is the
 * place to ask for what a new connection lacks. Returns the function that stops listening.
 */
export function listen(listener: Partial<Listener>): () => void {
  if (!started) void start();
  listeners.add(listener);
  if (online.peek()) listener.onOpen?.();
  return () => listeners.delete(listener);
}

/** False if there is no link just now. Nothing is queued. */
export function send(message: Wire.ClientMessage): boolean {
  return online.peek() && connection !== undefined && connection.send(message);
}

/** The id keeps a refusal from being taken for a fault of the whole connection. */
export function leaveRoom(): void {
  send({ type: "leave", id: "leave" });
}

/** Gives up the socket for a new one, after a pause. */
export function reconnect(): void {
  connection?.drop();
}

/**
 * Sends a request once, and resolves to its answer, which listeners hear too. Without a link it
 * waits for the next attempt to connect. After `unreachable` the request may or may not have arrived.
 */
export function ask<Type extends Wire.ServerMessage["type"] = "ok">(
  request: Wire.ClientMessage,
): Promise<Answer<Message<Type>>> {
  const id = `ask-${++requests}`;
  return new Promise((resolve) => {
    const finish = (answer: { value: Message<Type> } | { failure: Failure }) => {
      stop();
      resolve(answer);
    };
    const stop = listen({
      onOpen: () => send({ ...request, id }),
      onDrop: () => finish({ failure: UNREACHABLE }),
      onMessage(message) {
        if (!("id" in message) || message.id !== id) return;
        finish(
          message.type === "error" ? { failure: message } : { value: message as Message<Type> },
        );
      },
    });
  });
}
