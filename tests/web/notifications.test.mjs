// The browser's own subscribing would contact its maker's service, so it is replaced by one that
// gives a subscription of the mock's. The service worker and the notifications are real.
import assert from "node:assert/strict";
import { it } from "node:test";

import { api, http } from "../support/http.mjs";
import { startPushService } from "../support/push.mjs";
import { serve } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { DESKTOP, PHONE, seatAgainstClient } from "./browser.mjs";
import { browserSuite } from "./suite.mjs";

const TEST = "This is a test. Notifications work.";
const ALLOWING = { ...DESKTOP, permissions: ["notifications"] };

/** Runs in the page. The subscription outlasts a reload, as a real one does. */
function replacePushManager({ endpoint, p256dh, auth }) {
  if (!window.PushManager) return;
  const subscription = {
    endpoint,
    toJSON: () => ({ keys: { p256dh, auth } }),
    unsubscribe: async () => sessionStorage.removeItem("subscribedTo"),
  };
  PushManager.prototype.getSubscription = async () =>
    sessionStorage.getItem("subscribedTo") && subscription;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    sessionStorage.setItem("subscribedTo", applicationServerKey);
    return subscription;
  };
}

browserSuite("notifications", {}, (site) => {
  async function setUp(t, device, prefix = "") {
    const service = await startPushService(t);
    const publicUrl = prefix ? ["--public-url", `https://kono.test${prefix}`] : [];
    const server = await serve(t, { args: [...service.flags, ...publicUrl] });
    const tab = await site.open(t, device, server);
    const inbox = service.subscribe();
    await tab.page.addInitScript(replacePushManager, inbox.subscription);
    return { service, server, tab, inbox };
  }

  it("a push is shown, and leads to your games, under a path prefix", async (t) => {
    const { server, tab, inbox } = await setUp(t, ALLOWING, "/kono");
    const devtools = await tab.page.context().newCDPSession(tab.page);
    let registrationId;
    devtools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations }) => {
      registrationId ??= registrations[0]?.registrationId;
    });
    await devtools.send("ServiceWorker.enable");

    await tab.go("kono/me");
    await tab.press("Turn on notifications", "Send a test");
    const subscribedTo = () => tab.page.evaluate(() => sessionStorage.getItem("subscribedTo"));
    assert.equal(await subscribedTo(), (await api(server, "/api/server", "ServerInfo")).push_key);
    const { text, tag } = await inbox.next();
    // The call is watched, since getNotifications does not reliably list it in a headless browser.
    const [worker] = tab.page.context().serviceWorkers();
    await worker.evaluate(() => {
      const show = self.registration.showNotification.bind(self.registration);
      self.registration.showNotification = async (title, options) => {
        await show(title, options);
        self.shown = options.body;
      };
    });
    const push = { origin: tab.base, registrationId, data: JSON.stringify({ text, tag }) };
    await devtools.send("ServiceWorker.deliverPushMessage", push);
    assert.equal(await poll(() => worker.evaluate(() => self.shown), "a notification"), TEST);

    // No test can click a notification, and without a click a worker may open no window.
    const click = () =>
      new Promise((resolve) => {
        self.clients.openWindow = async (url) => resolve(url);
        const event = { notification: { close: () => undefined }, waitUntil: () => undefined };
        self.dispatchEvent(Object.assign(new Event("notificationclick"), event));
      });
    assert.equal(await worker.evaluate(click), `${tab.base}/kono/games`);

    await tab.page.reload();
    await tab.press("Turn off");
    await tab.control("Turn on notifications").waitFor();
    await poll(async () => (await subscribedTo()) === null, "the browser to unsubscribe");
  });

  it("a subscription that the browser has lost is shown as off", async (t) => {
    const { tab } = await setUp(t, ALLOWING);
    await tab.go("me");
    await tab.press("Turn on notifications");
    await tab.sees("Notifications are on");
    await tab.page.evaluate(() => sessionStorage.clear());
    await tab.page.reload();
    await tab.control("Turn on notifications").waitFor();
  });

  it("on plain http, a slow game offers ntfy in one line, which then goes", async (t) => {
    const { service, server, tab } = await setUp(t, PHONE);
    await seatAgainstClient(tab, server, { per_move_ms: 86_400_000 });
    await tab.press("Tell me when it is my turn");
    await tab.sees("only for https addresses");
    await tab.press("Use ntfy", "Send a test");
    await tab.role("img", "QR code of the link").waitFor();
    const topic = service.topic(await tab.role("textbox", "ntfy topic").inputValue());
    assert.equal(await topic.nextText(), TEST);
    await tab.press("Close");
    assert.equal(await tab.control("Tell me when it is my turn").count(), 0);
  });

  it("Safari on an iPhone is told of the home screen, in Korean too", async (t) => {
    const { tab } = await setUp(t, { ...DESKTOP, locale: "ko-KR" });
    await tab.page.addInitScript(() => {
      delete window.PushManager;
      navigator.standalone = false;
    });
    await tab.go("me");
    await tab.sees("홈 화면에 추가");
    await tab.control("ntfy로 받기").waitFor();
  });

  it("a server without --notify shows nothing of them, but can be put on a home screen", async (t) => {
    const tab = await (await site.open(t, ALLOWING)).go("me");
    await tab.sees("This device");
    assert.equal(await tab.page.getByText(/notification/i).count(), 0);
    const devtools = await tab.page.context().newCDPSession(tab.page);
    const { data, errors } = await devtools.send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    for (const { src, type } of JSON.parse(data).icons) {
      assert.equal((await http(site.server, `/${src}`)).headers["content-type"], type);
    }
  });
});
