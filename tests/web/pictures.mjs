// Takes the pictures of the README and the docs. Run by scripts/screenshots.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { openTerminal } from "../console/terminal.mjs";
import { connect } from "../support/client.mjs";
import { ROOT, startServer, UNLIMITED } from "../support/server.mjs";
import { alternate, launchChromium, openDevice, seatAgainstClient } from "./browser.mjs";
import { gameNight, makeClub } from "./club.mjs";

const GAME = { clock: { initial_ms: 300_000, increment_ms: 3000 } };
const OPENING = "c1d2 c5b4 b1c2 e4d3 d2c3 b5c4 e1d2 e5d4 c2b3 d5e4";
const FRIENDS = ["Ana", "Ben", "Chloe", "Dara", "Emeka", "Farah", "Minjun", "Sora"];
const TERMINAL = { columns: 80, rows: 24 };

const image = (name) => join(ROOT, "docs/images", `${name}.png`);

async function browserGame(browser, server) {
  const tab = await openDevice(browser, server, { viewport: { width: 1120, height: 740 } });
  const rival = await seatAgainstClient(tab, server, GAME);
  rival.send({ type: "chat", text: "Good luck!" });
  await tab.sees("Good luck!");
  await tab.role("textbox", "Chat message").fill("You too. Mind the blockade.");
  await tab.press("Send");
  await alternate(tab, rival, OPENING);
  await tab.point("d2").click();
  await tab.page.screenshot({ path: image("browser") });
}

async function clubProjector(browser, server) {
  const tab = await openDevice(browser, server, { viewport: { width: 1280, height: 720 } });
  const club = await makeClub(tab, "Host");
  await tab.press("Start an event");
  await tab.choose("Timed session");
  await tab.press("Start", "Projector view");
  await gameNight(server, club, FRIENDS, { rounds: 4, plies: 14 });
  await tab.page.reload();
  await tab.page.locator(".cross-table .live").first().waitFor();
  await tab.role("img", "QR code of the link").waitFor();
  await tab.page.screenshot({ path: image("club") });
}

async function consoleGame(browser, server) {
  const rival = await connect(server);
  const { invite } = await rival.create({ side: "white", ...GAME });
  const terminal = await openTerminal(["kono", invite, "--name", "Ben"], TERMINAL);
  await rival.until(({ status }) => status === "playing");
  rival.send({ type: "chat", text: "Good luck!" });
  for (const [ply, move] of OPENING.split(" ").entries()) {
    if (ply % 2 === 0) await terminal.enter(move);
    else await rival.move(move);
    await rival.until(({ last }) => last === move);
    await terminal.shows(new RegExp(move));
  }
  const screen = await terminal.ansi();
  await terminal.close();

  // tmux has no pixels, so a terminal emulator in the browser draws what it captured.
  const page = await browser.newPage({ deviceScaleFactor: 1.5 });
  await page.setContent(
    `<div style="width: fit-content; padding: 16px; background: #181614"></div>`,
  );
  await page.addStyleTag({ path: join(ROOT, "node_modules/@xterm/xterm/css/xterm.css") });
  await page.addScriptTag({ path: join(ROOT, "node_modules/@xterm/xterm/lib/xterm.js") });
  await page.evaluate(
    async ({ screen, columns, rows }) => {
      const emulator = new window.Terminal({
        cols: columns,
        rows,
        convertEol: true,
        fontFamily: "DejaVu Sans Mono",
        theme: { background: "#181614", foreground: "#eee7dc" },
      });
      emulator.open(document.querySelector("div"));
      await new Promise((written) => emulator.write(screen.replace(/\n$/, ""), written));
    },
    { screen, ...TERMINAL },
  );
  await page.getByText("Good luck!").waitFor();
  await page
    .locator("body > div")
    .first()
    .screenshot({ path: image("console") });
}

async function rulesDiagrams(browser, server) {
  const { page } = await (await openDevice(browser, server)).go("rules");
  await page.locator(".rules").waitFor();
  for (const section of await page.locator("[data-picture]").all()) {
    const name = await section.getAttribute("data-picture");
    await section.locator(".board").screenshot({ path: image(`rules-${name}`) });
  }
}

/** The home page's title and board, alone, in the shape that Open Graph asks for. */
async function invitePreview(browser, server) {
  const options = { viewport: { width: 840, height: 440 }, bypassCSP: true };
  const { page } = await (await openDevice(browser, server, options)).go();
  await page.locator(".home").waitFor();
  const style =
    ".header, .ways-in, .listing, .welcome :is(a, small) { display: none } .home { padding: 32px 36px }";
  await page.screenshot({ path: join(ROOT, "client/web/public/preview.png"), style });
}

/** For home screens, which cut their own shape out of it and keep only the middle for certain. */
async function appIcons(browser) {
  const svg = readFileSync(join(ROOT, "client/web/public/icon.svg"), "utf8");
  const background = /fill="(#\w+)"/.exec(svg)[1];
  for (const size of [192, 512]) {
    const page = await browser.newPage({ viewport: { width: size, height: size } });
    await page.setContent(
      `<style>svg { display: block }</style><body style="margin: 12%; background: ${background}">${svg}`,
    );
    await page.screenshot({ path: join(ROOT, `client/web/public/icon-${size}.png`) });
  }
}

const server = await startServer(UNLIMITED);
const browser = await launchChromium();
try {
  for (const take of [
    browserGame,
    clubProjector,
    rulesDiagrams,
    invitePreview,
    appIcons,
    consoleGame,
  ])
    await take(browser, server);
} finally {
  await browser.close();
  await server.stop();
}
console.log("The pictures are in docs/images. The next build takes in the new preview.");
process.exit(); // The clients' sockets need no goodbye.
