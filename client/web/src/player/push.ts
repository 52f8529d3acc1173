// This browser's Web Push subscription, and the notices that it shows.
import { href, root } from "../app/router";
import { language } from "../app/settings";
import { stored } from "../app/storage";
import type * as Wire from "../net/protocol";
import { subscribeAt, toWire } from "../worker/subscription";
import { ask } from "./session";

/** Where a browser has no push service, as Brave by default, `subscribe` never settles. */
const SUBSCRIBE_WITHIN_MS = 15_000;

/**
 * The endpoint that this storage gave the server. On an iPhone, Safari and the home-screen app are
 * one device with two storages, and Safari must leave the app's subscription alone.
 */
export const registered = stored("push", (raw) => (typeof raw === "string" ? raw : null));

/** Why a page cannot subscribe, or did not. */
export type Obstacle = "insecure" | "homeScreen" | "unsupported" | "blocked" | "failed";

/** What is in the way before anything has been tried. */
export function obstacle(): Obstacle | undefined {
  if (!isSecureContext) return "insecure";
  if ("serviceWorker" in navigator && "PushManager" in window && "Notification" in window) {
    return Notification.permission === "denied" ? "blocked" : undefined;
  }
  // Only Apple's browsers have this property. It is true on the home screen.
  return "standalone" in navigator && !navigator.standalone ? "homeScreen" : "unsupported";
}

async function findWorker(): Promise<ServiceWorkerRegistration | undefined> {
  if (obstacle()) return undefined;
  const worker = await navigator.serviceWorker.getRegistration(root).catch(() => undefined);
  // The worker that is found may be that of another server, further up the same origin.
  return worker?.scope === root.href ? worker : undefined;
}

async function findSubscription(): Promise<PushSubscription | null | undefined> {
  return (await findWorker())?.pushManager.getSubscription().catch(() => null);
}

async function unsubscribe(): Promise<void> {
  await (await findSubscription())?.unsubscribe().catch(() => false);
}

async function startWorker(): Promise<ServiceWorkerRegistration> {
  const registration = await navigator.serviceWorker.register(href("sw.js"));
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    if (!worker) throw new Error("The service worker could not be installed.");
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}

/** Call it straight from a click: Safari asks for permission at no other time. */
export async function subscribe(serverKey: string): Promise<PushSubscription | Obstacle> {
  if ((await Notification.requestPermission()) !== "granted") return "blocked";
  // An earlier one may have expired, or be tied to another key.
  const attempt = unsubscribe()
    .then(startWorker)
    .then((worker) => subscribeAt(worker, serverKey));
  const timeout = new Promise<never>((_, fail) => setTimeout(fail, SUBSCRIBE_WITHIN_MS));
  return Promise.race([attempt, timeout]).catch(() => "failed");
}

export function askToNotify(request: Omit<Wire.NotifyRequest, "type">) {
  return ask<"notifications">({ type: "notify", ...request, language: language.peek() });
}

export async function addPush(subscription: PushSubscription) {
  const answer = await askToNotify({ action: "add_push", push: toWire(subscription) });
  if (answer.value) registered.update(() => subscription.endpoint);
  return answer;
}

export async function removePush() {
  const endpoint = registered.value ?? undefined;
  const answer = await askToNotify({ action: "remove_push", endpoint });
  if (answer.failure) return answer;
  registered.update(() => null);
  await unsubscribe();
  return answer;
}

/** A browser can replace or end its subscription at any time, so the server is told how it stands. */
export async function refreshPush() {
  const status = await askToNotify({ action: "status" });
  if (status.failure) return status;
  const subscription = await findSubscription();
  const known = registered.value;
  if (!subscription) return known ? removePush() : status;
  const isReplaced = known !== null && known !== subscription.endpoint;
  return isReplaced || (known === null && status.value.push) ? addPush(subscription) : status;
}

/** Takes the notices of some games off the device. */
export async function closeNotices(isOutdated: (game: string) => boolean): Promise<void> {
  for (const notice of (await (await findWorker())?.getNotifications()) ?? []) {
    const game = (notice.data as { game?: string } | null)?.game;
    if (game && isOutdated(game)) notice.close();
  }
}
