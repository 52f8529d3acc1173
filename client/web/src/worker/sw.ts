// The service worker. It shows notices and leads from them to the player's games. It caches nothing.
declare const self: ServiceWorkerGlobalScope;

interface Notice {
  text: string;
  tag: string;
}

async function showGames(): Promise<void> {
  const url = new URL("games", self.registration.scope).href;
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  // Any other tab may be in the middle of a game.
  const open = windows.find((client) => client.url === url);
  await (open ? open.focus() : self.clients.openWindow(url));
}

self.addEventListener("push", (event) => {
  const { text, tag } = event.data?.json() as Notice;
  // A game's notice replaces its last one, and without `renotify` would do so in silence.
  const options = { body: text, tag, renotify: true, icon: "icon-192.png" };
  event.waitUntil(self.registration.showNotification("Kono", options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(showGames());
});

export {};
