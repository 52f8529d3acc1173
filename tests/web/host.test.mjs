import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";

import { ask, gather } from "../support/club.mjs";
import { startGame } from "../support/game.mjs";
import { hostOf } from "../support/host.mjs";
import { serve } from "../support/server.mjs";
import { DESKTOP, eventually, PHONE, seatAgainstClient } from "./browser.mjs";
import { accessibilityFaults, layoutFaults } from "./faults.mjs";
import { browserSuite } from "./suite.mjs";

/** A folder. When set, it gets a picture of each screen. */
const PICTURES = process.env.KONO_SCREENS;

async function inspect({ page }, screen) {
  if (PICTURES) await page.screenshot({ path: join(PICTURES, "host", `${screen}.png`) });
  assert.deepEqual([...(await accessibilityFaults(page)), ...(await layoutFaults(page))], []);
}

async function search(tab, text) {
  await tab.role("searchbox", "Search").fill(text);
  await eventually(async () => {
    assert.equal(await tab.page.locator(".host-rows[aria-busy=false] > li").count(), 1);
  });
}

browserSuite("the host's page", {}, (site) => {
  it("deletes a line and closes a room, and the player sees both", async (t) => {
    const { server } = site;
    const player = await site.open(t, DESKTOP);
    const rival = await seatAgainstClient(player, server);
    await ask(rival, { type: "chat", text: "<b>rude</b>" });
    await player.sees("<b>rude</b>");
    await startGame(server);

    const host = await (await site.open(t, PHONE)).go((await hostOf(server)).link);
    await host.heading("Your server");
    assert.ok(!host.page.url().includes("key"));
    await search(host, rival.joined.room);
    await inspect(host, "rooms");
    await host.press("Manage");
    await host.sees("<b>rude</b>");
    await inspect(host, "room");
    await host.press("Delete", "Delete");
    await host.sees("There are no lines.");
    await player.page
      .getByText("<b>rude</b>")
      .and(player.page.locator(":not(.unseen *)"))
      .first()
      .waitFor({ state: "hidden" });

    await host.press("Close room");
    await inspect(host, "question");
    await host.press("Delete");
    await host.sees("Nothing matches.");
    await player.heading("The host has closed this room");
  });

  it("leads a stranger back to their club in one tap, and asks someone who is not", async (t) => {
    const server = await serve(t);
    const { club, members } = await gather(server, ["Ana", "Ben"]);
    const host = await (await site.open(t, PHONE, server)).go((await hostOf(server)).link);
    await host.sees("Fridays");
    await inspect(host, "clubs");
    await host.press("Open as Ana");
    await host.page.waitForURL(`**/c/${club}`);
    await host.heading("Fridays");

    await host.go("host");
    await host.press("Manage", "Make organiser");
    await members[1].next("club", ({ members }) => members.every(({ organiser }) => organiser));
    await host.control("Open as Ben").waitFor();
    await inspect(host, "club");
    await host.press("Open as Ben");
    await host.heading("Are you Ben?");
  });

  it("renames, downloads a backup, deletes by date, and shuts when the link is replaced", async (t) => {
    const server = await serve(t);
    const { members } = await gather(server, ["Ana", "Ben"]);
    await members[0].create();
    const host = await (await site.open(t, DESKTOP, server)).go("host");
    await host.heading("This page is for the host");
    await host.go((await hostOf(server)).link);
    await host.press("Players");
    await search(host, "ben");
    await inspect(host, "players");
    await host.press("Manage");
    await host.role("textbox", "Name").fill("Bea");
    await inspect(host, "player");
    await host.press("Rename");
    assert.equal((await members[1].next("me")).name, "Bea");

    await host.press("Data");
    const download = host.page.waitForEvent("download");
    await host.press("Download a backup");
    assert.ok(readFileSync(await (await download).path()).includes("Fridays"));
    await host.page.getByLabel("Delete all before a date").fill("2999-01-01");
    await host.press("Delete", "Delete");
    await host.sees("Deleted.");
    await host.sees("1 game deleted.");
    await inspect(host, "data");

    await hostOf(server, "--replace");
    await host.page.reload();
    await host.heading("This host link is wrong, or has been replaced");
  });
});
