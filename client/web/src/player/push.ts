// This browser's Web Push subscription.
import { href, root } from "../app/router";
import type * as Wire from "../net/protocol";

/** Why a page cannot subscribe, or did not. */
export type Obstacle = "insecure" | "homeScreen" | "unsupported" | "blocked" | "failed" | "refused";

/** What is in the way before anything has been tried. */
export function obstacle(): Obstacle | undefined {
  if (!isSecureContext) return "insecure";
  if ("serviceWorker" in navigator && "PushManager" in window && "Notification" in window) {
    return Notification.permission === "denied" ? "blocked" : undefined;
  }
  // Only Apple's browsers have this property. It is true on the home screen.
  return "standalone" in navigator && !navigator.standalone ? "homeScreen" : "unsupported";
}

function toWire(subscription: PushSubscription): Wire.PushSubscription {
  const { keys } = subscription.toJSON();
  return { endpoint: subscription.endpoint, p256dh: keys?.p256dh ?? "", auth: keys?.auth ?? "" };
}

async function find(): Promise<PushSubscription | null> {
  if (obstacle()) return null;
  const worker = await navigator.serviceWorker.getRegistration(root).catch(() => undefined);
  // The worker that is found may be that of another server, further up the same origin.
  if (worker?.scope !== root.href) return null;
  return worker.pushManager.getSubscription().catch(() => null);
}

export async function currentSubscription(): Promise<Wire.PushSubscription | null> {
  const subscription = await find();
  return subscription && toWire(subscription);
}

export async function unsubscribe(): Promise<void> {
  await (await find())?.unsubscribe().catch(() => false);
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
export async function subscribe(serverKey: string): Promise<Wire.PushSubscription | Obstacle> {
  if ((await Notification.requestPermission()) !== "granted") return "blocked";
  try {
    // An earlier one may have expired, or be tied to another key.
    await unsubscribe();
    const { pushManager } = await startWorker();
    return toWire(
      await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: serverKey }),
    );
  } catch {
    return "failed";
  }
}
