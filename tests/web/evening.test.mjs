// A game night with real browsers and consoles, in which all that can go wrong does.
import { it } from "node:test";

import { startConsole } from "../console/piped.mjs";
import { ready } from "../support/club.mjs";
import { PHONE } from "./browser.mjs";
import { joinClub, makeClub, member, tableIs } from "./club.mjs";
import { browserSuite } from "./suite.mjs";

const FIRST_MOVES = { black: "a1b2", white: "a5b4" };

// Both kinds of player have the same steps. `seated` gives the side that the player has.

function inBrowser(tab) {
  return {
    async ready() {
      const button = tab.control("Ready").or(tab.control("Ready again"));
      // It takes the other's place when nobody was left to meet as the game ended.
      const back = tab.control("Back to the club");
      await button.or(back).waitFor();
      if (await back.isVisible()) await tab.activate(back);
      await tab.activate(button);
    },
    async seated() {
      await tab.heading(/Your turn|to move/);
      return tab.page.locator(".player").last().getAttribute("data-side");
    },
    play: (move) => tab.play(move),
    resign: () => tab.press("Resign", "Resign"),
    learns: (verdict) => tab.heading(verdict),
  };
}

function inConsole(kono) {
  return {
    ready: () => kono.send("ready"),
    seated: async () => (await kono.prints(/You play (Black|White)/))[1].toLowerCase(),
    async play(move) {
      await kono.prints(/Your turn/);
      kono.send(move);
    },
    resign: () => kono.send("resign"),
    learns: (verdict) => kono.prints(verdict),
  };
}

/** Both press Ready, find their game open, and make a move each. */
async function begin(...players) {
  for (const player of players) await player.ready();
  const game = {};
  for (const player of players) game[await player.seated()] = player;
  for (const side of ["black", "white"]) await game[side].play(FIRST_MOVES[side]);
  await game.black.learns(/Your turn/);
}

async function beat(winner, loser) {
  await begin(winner, loser);
  await loser.resign();
  await loser.learns(/You lost/);
  await winner.learns(/You won/);
}

browserSuite("an evening", {}, (site) => {
  it("ends with the right table, though one is late, one leaves, one does not show and the server is killed", async (t) => {
    const { server } = site;
    const anaTab = await site.open(t);
    const code = await makeClub(anaTab, "Ana");
    const benTab = await joinClub(await site.open(t, PHONE), `c/${code}`, "Ben");
    async function arrive(name) {
      const kono = startConsole(t, [`${server.url}/c/${code}`, "--name", name]);
      await kono.prints(/Tuesday Kono/);
      return kono;
    }
    const [choConsole, eliConsole] = [await arrive("Cho"), await arrive("Eli")];
    const [ana, ben] = [anaTab, benTab].map(inBrowser);
    const [cho, eli] = [choConsole, eliConsole].map(inConsole);

    await anaTab.press("Start an event", "Start");
    await benTab.control("Ready").waitFor();
    await beat(ana, cho);
    await beat(eli, ben);
    eliConsole.send("quit");
    await eliConsole.exits();

    // Fay gets ready and walks away, and Ana, who is paired with her, voids the game.
    await ready(await member(server, "Fay", code), code);
    await ana.ready();
    if ((await ana.seated()) === "black") await ana.play(FIRST_MOVES.black);
    await anaTab.go(`c/${code}`);
    await anaTab.press("Decide", "Decide");
    await anaTab.sees("voided the game");

    await begin(ben, cho);
    await server.kill();
    await benTab.heading("Reconnecting…");
    await server.restart();
    await choConsole.prints(/Reconnected/);
    await benTab.heading(/Your turn|to move/);
    await benTab.press("Offer draw");
    await choConsole.prints(/offers a draw/);
    choConsole.send("draw");
    await ben.learns("Draw");

    const dev = inConsole(await arrive("Dev"));
    await beat(dev, cho);
    await beat(ben, dev);

    await beat(ana, dev);
    await beat(ana, ben);

    await anaTab.press("Club");
    await anaTab.sees("Yet to play (2): Eli (away), Fay (away)");
    await anaTab.press("End the event", "End the event");
    await benTab.press("Club");
    await benTab.sees("Ana wins");
    await tableIs(benTab, [
      // Rank, name, points, games, tie-break, and the result against each in this order.
      "1|Ana|3|3|3||1||1|1|",
      "2|Ben|1½|4|1.25|0||0|1|½|",
      "3|Eli|1|1|1.5||1||||",
      "4|Dev|1|3|0.5|0|0|||1|",
      "5|Cho|½|3|0.75|0|½||0||",
      "6|Fay|0|0|0||||||",
    ]);
    await choConsole.answers(
      "standings",
      /Ana, 3 of 3[^]*Ben, 1\.5 of 4[^]*Eli, 1 of 1[^]*Dev, 1 of 3[^]*Cho, 0\.5 of 3/,
    );
  });
});
