// The service worker. It shows notices and keeps their subscription alive. It caches nothing.
import type * as Wire from "../net/protocol";
import { subscribeAt, toWire } from "./subscription";

declare const self: ServiceWorkerGlobalScope;

interface Notice {
  text: string;
  tag: string;
  /** Where a tap leads, at the server's present address. */
  url: string;
  game?: string;
}

const urlOf = (path: string) => new URL(path, self.registration.scope).href;

async function open(url: string): Promise<void> {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  // Any other tab may be in the middle of a game.
  const same = windows.find((client) => client.url === url);
  await (same ? same.focus() : self.clients.openWindow(url));
}

async function get<Body>(route: string): Promise<Body> {
  return (await fetch(urlOf(`api/${route}`), { cache: "no-store" })).json() as Promise<Body>;
}

/** A worker cannot read the page's storage, so the device's key comes from the cookie. */
async function subscribeAgain(): Promise<void> {
  const { push_key } = await get<Wire.ServerInfo>("server");
  const { key } = await get<Wire.SavedKey>("me/cookie");
  if (!push_key || !key) return;
  const push = toWire(await subscribeAt(self.registration, push_key));
  const socket = new WebSocket(urlOf("ws").replace(/^http/, "ws"));
  const send = (message: Wire.ClientMessage) => socket.send(JSON.stringify(message));
  socket.onopen = () => {
    send({ type: "hello", key });
    send({ type: "notify", id: "last", action: "add_push", push });
  };
  socket.onmessage = ({ data }: MessageEvent<string>) => {
    if ((JSON.parse(data) as { id?: string }).id === "last") socket.close();
  };
  await new Promise((closed) => (socket.onclose = closed));
}

self.addEventListener("push", (event) => {
  const { text, tag, url, game } = event.data?.json() as Notice;
  // A game's notice replaces its last one, and without `renotify` would do so in silence.
  const options = { body: text, tag, renotify: true, icon: "icon-192.png", data: { url, game } };
  event.waitUntil(self.registration.showNotification("Kono", options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const data = event.notification.data as Partial<Notice> | null;
  event.waitUntil(open(data?.url ?? urlOf("games")));
});

self.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));
