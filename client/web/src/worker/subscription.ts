// What the page and the service worker both do with a Web Push subscription.
import type * as Wire from "../net/protocol";

export function subscribeAt(worker: ServiceWorkerRegistration, applicationServerKey: string) {
  return worker.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

export function toWire(subscription: PushSubscription): Wire.PushSubscription {
  const { keys } = subscription.toJSON();
  return { endpoint: subscription.endpoint, p256dh: keys?.p256dh ?? "", auth: keys?.auth ?? "" };
}
