import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { it } from "node:test";

import { ask, beat, gather } from "../support/club.mjs";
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

/** The names of the status lines that are not fine. */
async function ailing({ page }) {
  await page.locator(".host-status").waitFor();
  return page.locator(".host-status .ailing dt > :last-child").allTextContents();
}

browserSuite("the host's page", {}, (site) => {
  it("starts with lines that are each fine, or have their cure", async (t) => {
    const server = await serve(t, { args: ["--backups", "0"] });
    const host = await (await site.open(t, PHONE, server)).go((await hostOf(server)).link);
    assert.deepEqual(await ailing(host), ["Address", "Notifications", "Backups"]);
    for (const cure of ["kono-setup", "--notify", "--backups 0"]) await host.sees(cure);
    await inspect(host, "status");

    await server.restart({ args: ["--public-url", "https://kono.test", "--notify"] });
    await host.page.reload();
    assert.deepEqual(await ailing(host), []);

    // The server's own tests bring these about. Here they are written into its answer.
    const status = await (await hostOf(server)).ask("status", "HostStatus");
    const failure = (why) => ({ at: Date.now(), why });
    const json = {
      ...status,
      disk_full: true,
      notice_failure: failure("<b>403"),
      backups: { ...status.backups, failure: failure("no room") },
    };
    await host.page.route("**/api/host/status", (route) => route.fulfill({ json }));
    await host.page.reload();
    assert.deepEqual(await ailing(host), ["Notifications", "Backups", "Disk"]);
    for (const cause of ["<b>403", "no room", "rooms and chat are refused"]) await host.sees(cause);
    await inspect(host, "failures");
  });

  it("deletes a class, says what went and what stayed, and erases it from the backups in one tap", async (t) => {
    const server = await serve(t);
    const { club, members } = await gather(server, ["Teacher", "Pupil One", "Pupil Two"]);
    await ask(members[0], { type: "event_start", club });
    await beat(club, members[1], members[2]);
    await members[0].create();
    const folder = join(server.dataDir, "backups");
    const isInBackups = (text) =>
      readdirSync(folder).some((name) => readFileSync(join(folder, name)).includes(text));
    const host = await (await site.open(t, PHONE, server)).go((await hostOf(server)).link);
    await host.press("Data", "Erase the old backups now");
    await host.sees("The last was on");
    assert.ok(isInBackups("Pupil One"));

    await host.press("Clubs", "Manage", "Delete club, games and members", "Delete");
    await host.sees("The club is gone, with 1 game and 2 members.");
    await host.sees("Kept for their other games, chat or clubs: 1 member.");
    await inspect(host, "deleted");
    await host.press("Erase the old backups now");
    await host.role("dialog", "Deleted").waitFor({ state: "detached" });
    assert.deepEqual(["Teacher", "Pupil One"].map(isInBackups), [true, false]);
  });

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
    await host.press("Delete", "Delete", "Done");
    await host.sees("There are no lines.");
    await player.page
      .getByText("<b>rude</b>")
      .and(player.page.locator(":not(.unseen *)"))
      .first()
      .waitFor({ state: "hidden" });

    await host.press("Close room");
    await host.sees("gone from the automatic backups within 7 days");
    await inspect(host, "question");
    await host.press("Delete", "Done");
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
    await host.heading("Deleted");
    await host.press("Done");
    await host.sees("1 game deleted.");
    await inspect(host, "data");

    await hostOf(server, "--replace");
    await host.page.reload();
    await host.heading("This host link is wrong, or has been replaced");
  });
});
