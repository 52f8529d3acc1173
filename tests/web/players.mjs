// Players for browser tests: one on a WebSocket, and a tab that is linked to another.
import { randomBytes } from "node:crypto";

import { connect } from "../support/client.mjs";

export async function connectPlayer(server, name, key = randomBytes(16).toString("hex")) {
  const client = await connect(server);
  client.me = await client.request({ type: "hello", key, name });
  return client;
}

/** The key that the page has made, once it has one. */
export async function keyOf({ page }) {
  const key = await page.waitForFunction(() => JSON.parse(localStorage.getItem("kono.1.key@/")));
  return key.jsonValue();
}

/** A second connection of the tab's device, to set up its games quickly. */
export async function connectAs(tab, server, name = "Ben") {
  const client = await connectPlayer(server, name, await keyOf(tab));
  await client.request({ type: "rename", name });
  return client;
}

/** `host` has White unless `fields` say otherwise. Gives the room's code. */
export async function pair(host, guest, fields = {}) {
  const { room } = await host.create({ side: "white", ...fields });
  await guest.join(room);
  await host.until(({ status }) => status === "playing");
  return room;
}

/** `host` makes a club of the two, and challenges `guest`, who would have Black. */
export async function challenge(host, guest, fields = {}) {
  const { club } = await host.request({ type: "club_create", name: "Class 3" });
  await guest.request({ type: "club_join", club });
  return host.create({ side: "white", club, opponent: guest.me.player, ...fields });
}

export async function startLink(tab) {
  await tab.go("me");
  await tab.press("Link another device");
  return tab.role("textbox", "Link").inputValue();
}

export async function linkDevices(first, second) {
  await second.go(await startLink(first));
  for (const tab of [second, first]) await tab.press("Both are mine");
  await second.heading("Five-Field Kono");
}
