// The browser's own subscribing would contact its maker's service, so it is replaced by one that
// gives a subscription of the mock's. The service worker and the notifications are real.
import assert from "node:assert/strict";
import { it } from "node:test";

import { api, http } from "../support/http.mjs";
import { startPushService } from "../support/push.mjs";
import { serve } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { alternate, DESKTOP, PHONE, seatAgainstClient } from "./browser.mjs";
import { connectAs, connectPlayer, keyOf, pair } from "./players.mjs";
import { browserSuite } from "./suite.mjs";
import { tapWebSockets } from "./tap.mjs";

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

  /** Gives the service worker. */
  async function turnOn(tab) {
    await tab.go("me");
    await tab.press("Turn on notifications");
    await tab.sees("Notifications are on");
    return tab.page.context().serviceWorkers()[0];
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
    const { text, tag, url } = await inbox.next();
    await tab.sees("has taken the test");
    // The call is watched, since getNotifications does not reliably list it in a headless browser.
    const [worker] = tab.page.context().serviceWorkers();
    await worker.evaluate(() => {
      const show = self.registration.showNotification.bind(self.registration);
      self.registration.showNotification = async (title, options) => {
        await show(title, options);
        self.shown = options;
      };
    });
    const push = { origin: tab.base, registrationId, data: JSON.stringify({ text, tag, url }) };
    await devtools.send("ServiceWorker.deliverPushMessage", push);
    assert.equal(await poll(() => worker.evaluate(() => self.shown?.body), "a notification"), TEST);

    // No test can click a notification, and without a click a worker may open no window.
    const click = () =>
      new Promise((resolve) => {
        self.clients.openWindow = async (url) => resolve(url);
        const event = {
          notification: { data: self.shown.data, close: () => undefined },
          waitUntil: () => undefined,
        };
        self.dispatchEvent(Object.assign(new Event("notificationclick"), event));
      });
    assert.equal(await worker.evaluate(click), "https://kono.test/kono/games");

    await tab.page.reload();
    await tab.press("Turn off");
    await tab.control("Turn on notifications").waitFor();
    await poll(async () => (await subscribedTo()) === null, "the browser to unsubscribe");
  });

  it("a subscription that the browser has lost is shown as off", async (t) => {
    const { tab } = await setUp(t, ALLOWING);
    await turnOn(tab);
    await tab.page.evaluate(() => sessionStorage.clear());
    await tab.page.reload();
    await tab.control("Turn on notifications").waitFor();
  });

  it("a test that the service refuses says so, and a subscription that it has ended is off", async (t) => {
    const { tab, inbox } = await setUp(t, ALLOWING);
    await turnOn(tab);
    for (const status of [403, 500, 404]) {
      inbox.answerOnce(status);
      await tab.press("Send a test");
      await tab.sees(`This browser’s notification service refused the test (HTTP ${status}).`);
    }
    await tab.control("Turn on notifications").waitFor();
  });

  it("a second storage of the same device leaves the first one's subscription alone", async (t) => {
    const { server, tab: app, inbox } = await setUp(t, ALLOWING);
    await turnOn(app);
    const safari = await site.open(t, ALLOWING, server);
    const keepKey = (key) => localStorage.setItem("kono.1.key@/", JSON.stringify(key));
    await safari.page.addInitScript(keepKey, await keyOf(app));
    await safari.go("me");
    await safari.sees("Notifications are on for this device, in its home-screen app.");
    await safari.press("Send a test");
    assert.equal(await inbox.nextText(), TEST);
  });

  it("when the browser replaces its subscription, the worker tells the server", async (t) => {
    const { service, tab } = await setUp(t, ALLOWING);
    const worker = await turnOn(tab);
    const next = service.subscribe();
    await worker.evaluate(async ({ endpoint, ...keys }) => {
      self.PushManager.prototype.subscribe = async () => ({ endpoint, toJSON: () => ({ keys }) });
      await new Promise((waitUntil) =>
        self.dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil })),
      );
    }, next.subscription);
    await tab.press("Send a test");
    assert.equal(await next.nextText(), TEST);
  });

  it("a browser that never subscribes is given up on, and ntfy is there meanwhile", async (t) => {
    const { tab } = await setUp(t, ALLOWING);
    await tab.page.clock.install();
    await tab.go("me");
    await tab.page.evaluate(() => {
      PushManager.prototype.subscribe = () => new Promise(() => (window.isAsked = true));
    });
    await tab.press("Turn on notifications");
    await tab.page.waitForFunction(() => window.isAsked);
    assert.ok(await tab.control("Use ntfy").isEnabled());
    await tab.page.clock.fastForward(15_000);
    await tab.sees("This browser could not reach its notification service");
    assert.ok(await tab.control("Turn on notifications").isEnabled());
  });

  it("a notice leaves the device once its move is made, even on another device", async (t) => {
    const { server, tab } = await setUp(t, ALLOWING);
    await turnOn(tab);
    const [ben, ana] = [await connectAs(tab, server), await connectPlayer(server, "Ana")];
    const games = [];
    for (let count = 0; count < 2; count++) {
      await pair(ana, ben);
      games.push(ben.state.game);
    }
    await tab.titled(/^\(2\) /);
    await tab.page.evaluate((shown) => {
      window.closedNotices = [];
      ServiceWorkerRegistration.prototype.getNotifications = async () =>
        shown.map((game) => ({ data: { game }, close: () => window.closedNotices.push(game) }));
    }, games);
    await ben.move("a1b2");
    await tab.page.waitForFunction(() => window.closedNotices.length > 0);
    assert.deepEqual(await tab.page.evaluate(() => window.closedNotices), [games[1]]);
  });

  it("a move counts as seen only once the player has touched the page after it", async (t) => {
    const { server, tab } = await setUp(t, DESKTOP);
    const tap = await tapWebSockets(tab);
    const seen = [];
    tap.outgoing = (message, deliver) => {
      if (message.type === "seen") seen.push(message.rev);
      deliver(message);
    };
    const rival = await seatAgainstClient(tab, server);
    await alternate(tab, rival, "a1b2 a5b4");
    const { rev } = rival.state;
    await tab.hears("White moved a5 to b4.");
    assert.ok(!seen.includes(rev));
    await tab.page.keyboard.press("Shift");
    await poll(() => seen.includes(rev), "the move to be reported as seen");
  });

  it("on plain http, a slow game offers ntfy in one line, which then goes", async (t) => {
    const { service, server, tab } = await setUp(t, PHONE);
    await seatAgainstClient(tab, server, { per_move_ms: 86_400_000 });
    await tab.press("Tell me when it is my turn");
    await tab.sees("only for https addresses");
    await tab.press("Use ntfy", "Send a test");
    await tab.role("img", "QR code of the link").waitFor();
    const app = await tab.control("Open it in the ntfy app").getAttribute("href");
    assert.match(app, new RegExp(`^ntfy://${service.host}/ntfy/kono-\\w+$`));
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
