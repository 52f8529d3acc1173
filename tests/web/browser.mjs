// Real Chromium, and a page as its player sees it: by roles and words.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";

import { connect } from "../support/client.mjs";
import { PATIENCE_MS, poll } from "../support/wait.mjs";

/** Leads to loopback, but unlike localhost is no secure context: it stands for 192.168.x.x. */
const INSECURE_HOST = "kono.test";
/** Chromium logs every refused request, and tests provoke those on purpose. */
const NETWORK_NOISE = /^Failed to load resource|^WebSocket connection to/;
/** Logged when Chromium gets round to the tab's icon after a test has left for about:blank. */
const LATE_ICON = /icon[\w-]*\.svg' from origin 'null'/;

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const path = names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find(existsSync);
  assert.ok(path, `${names[0]} is not on the PATH`);
  return path;
}

export function launchChromium() {
  return chromium.launch({
    executablePath: findProgram("chromium", "chromium-browser", "google-chrome"),
    args: [
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`,
      "--no-proxy-server",
      "--disable-gpu",
    ],
  });
}

/** Repeats a function until its assertions hold, and gives its result. */
export async function eventually(check) {
  let failure;
  async function attempt() {
    try {
      return { value: await check() };
    } catch (error) {
      if (!(error instanceof assert.AssertionError)) throw error;
      failure = error;
      return null;
    }
  }
  return (await poll(attempt, () => `this to hold: ${failure.stack}`)).value;
}

/** Runs in the page. Keeps what a screen reader would speak: nothing from behind a dialog. */
function recordAnnouncements() {
  window.announced = [];
  new MutationObserver((changes) => {
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    for (const { type, target, addedNodes } of changes) {
      const element = type === "characterData" ? target.parentElement : target;
      const isLive = element?.closest?.("[aria-live=polite], [role=status], [role=alert]");
      if (!isLive || (dialog && !dialog.contains(element))) continue;
      const nodes = type === "characterData" ? [target] : [...addedNodes];
      window.announced.push(...nodes.map(({ textContent }) => textContent).filter(Boolean));
    }
  }).observe(document, { childList: true, characterData: true, subtree: true });
}

export class Tab {
  constructor(page, base, touch) {
    Object.assign(this, { page, base, touch });
  }

  /** Takes a path, or any link to the server, which it opens at this device's address for it. */
  async go(link = "") {
    await this.page.goto(`${this.base}/${link.replace(/^https?:\/\/[^/]+\//, "")}`);
    return this;
  }

  /** Another tab of the same browser. */
  async duplicate() {
    const twin = new Tab(await this.page.context().newPage(), this.base, this.touch);
    await twin.page.goto(this.page.url());
    return twin;
  }

  role(role, name, within = this.page) {
    return within.getByRole(role, { name, exact: true });
  }

  activate(locator) {
    return this.touch ? locator.tap() : locator.click();
  }

  /** The button or link of that name, in the topmost dialog if one is open. */
  control(name) {
    const top = this.page.locator("body:not(:has(dialog)), dialog:not(:has(dialog))");
    return this.role("button", name, top).or(this.role("link", name, top));
  }

  async press(...names) {
    for (const name of names) await this.activate(this.control(name));
  }

  /** Opens "More" first, if the option is folded away in there. */
  async choose(name) {
    const option = this.page.getByRole("radio", { name, includeHidden: true });
    await option.waitFor({ state: "attached" });
    if (!(await option.isVisible())) await this.page.locator("dialog summary").click();
    await option.check();
  }

  /** Waits until the home page has fetched all that it needs. */
  async idle() {
    await this.page.locator(".home").waitFor();
    await this.page.waitForLoadState("networkidle");
  }

  sees(text) {
    const onScreen = this.page.locator(":not(.unseen, .unseen *):visible");
    return this.page.getByText(text).and(onScreen).first().waitFor();
  }

  announcements() {
    return this.page.evaluate(() => window.announced);
  }

  forgetAnnouncements() {
    return this.page.evaluate(() => (window.announced = []));
  }

  hears(text) {
    return poll(async () => (await this.announcements()).some((line) => line.match(text)), text);
  }

  heading(name) {
    return this.role("heading", name).last().waitFor();
  }

  point(name) {
    return this.page.locator(`[data-point=${name}]`);
  }

  async move(move) {
    await this.activate(this.point(move.slice(0, 2)).and(this.page.locator(".movable")));
    await this.activate(this.point(move.slice(2)));
  }

  /** Waits for the turn first, so that the move is no premove. */
  async play(move) {
    await this.heading("Your turn");
    await this.move(move);
  }

  async drag(move) {
    await this.point(move.slice(0, 2)).and(this.page.locator(".movable")).waitFor();
    const [from, to] = await Promise.all(
      [move.slice(0, 2), move.slice(2)].map(async (name) => {
        const { x, y, width, height } = await this.point(name).boundingBox();
        return { x: x + width / 2, y: y + height / 2 };
      }),
    );
    if (!this.touch) {
      await this.page.mouse.move(from.x, from.y);
      await this.page.mouse.down();
      await this.page.mouse.move(to.x, to.y, { steps: 4 });
      await this.page.mouse.up();
      return;
    }
    const devtools = await this.page.context().newCDPSession(this.page);
    const finger = (type, ...touchPoints) =>
      devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    await finger("touchStart", from);
    await finger("touchMove", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
    await finger("touchMove", to);
    await finger("touchEnd");
  }

  position() {
    return this.page.locator("[data-position]").getAttribute("data-position");
  }

  shows(position) {
    return this.page.locator(`[data-position="${position}"]`).waitFor();
  }

  arrow(tone) {
    return this.page.locator(`.arrow.${tone}`).getAttribute("data-move");
  }

  /** The token of the seat that this browser took last. */
  token() {
    return this.page.evaluate(
      () => JSON.parse(localStorage.getItem("kono.1.seats@/"))[0].credentials[0].token,
    );
  }

  titled(pattern) {
    return poll(async () => pattern.test(await this.page.title()), `a title like ${pattern}`);
  }
}

/**
 * A browser profile of its own, with one tab. A phone reaches the server at an insecure origin.
 * `close` fails if a script threw, the console complained, or anything came from another host.
 */
export async function openDevice(browser, server, options = DESKTOP) {
  const base = options.isMobile ? server.url.replace("127.0.0.1", INSECURE_HOST) : server.url;
  const context = await browser.newContext({
    locale: "en-GB",
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  await context.addInitScript(recordAnnouncements);

  const complaints = [];
  context.on("weberror", (thrown) => complaints.push(thrown.error().stack));
  context.on("console", (message) => {
    const text = message.text();
    if (message.type() === "error" && !NETWORK_NOISE.test(text) && !LATE_ICON.test(text))
      complaints.push(text);
  });
  context.on("request", (request) => {
    if (!request.url().startsWith(`${base}/`)) complaints.push(`Asked for ${request.url()}`);
  });

  const tab = new Tab(await context.newPage(), base, options.hasTouch);
  tab.close = async () => {
    await context.close();
    assert.deepEqual(complaints, []);
  };
  return tab;
}

/** A WebSocket client opens a room as Ana with White, and the tab joins it with Black. */
export async function seatAgainstClient(tab, server, fields = {}) {
  const rival = await connect(server);
  await rival.create({ side: "white", ...fields });
  await tab.go(rival.joined.invite);
  await tab.page.locator("input[autocomplete=nickname]").fill("Ben");
  await tab.activate(tab.page.locator("form .primary"));
  await rival.until(({ status }) => status === "playing");
  await tab.page.locator("[data-position]").waitFor();
  return rival;
}

/** Plays moves separated by spaces, the tab's and the client's in turn. */
export async function alternate(tab, rival, moves) {
  for (const move of moves.split(" ")) {
    if (rival.state.position.endsWith(rival.joined.side[0])) await rival.move(move);
    else {
      const { rev } = rival.state;
      await tab.play(move);
      await rival.until((state) => state.rev > rev);
    }
    await tab.shows(rival.state.position);
  }
}
