import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { it } from "node:test";

import { SHUFFLE, START } from "../support/game.mjs";
import { startProgram, temporaryFolder } from "../support/server.mjs";
import { alternate, PHONE, seatAgainstClient } from "./browser.mjs";
import { browserSuite } from "./suite.mjs";

const MARKUP = `<img src=x onerror=alert(1)>"&`;

browserSuite("during a game", {}, (site) => {
  it("the real console and the real page play a whole game", async (t) => {
    const tab = await (await site.open(t)).go();
    await tab.press("Play a friend");
    await tab.role("textbox", "Your name").fill("Ana");
    await tab.choose("Black");
    await tab.press("Create invite link");
    const invite = await tab.role("textbox", "Invite link").inputValue();

    const env = { XDG_STATE_HOME: temporaryFolder() };
    const args = [invite, "--plain", "--no-warnings", "--name", "Ben"];
    const kono = startProgram("kono", args, { env, input: null });
    t.after(() => kono.child.kill());
    const type = (line) => kono.child.stdin.write(`${line}\n`);

    // Black walks in while White steps aside, until White's home is full again.
    const game = ["a1b2 a5b4", "b2a3 b4c3", "a3b4 e5d4", "c1b2 d4e5", "b4a5"];
    for (const [black, white] of game.map((pair) => pair.split(" "))) {
      await tab.play(black);
      await kono.printed(new RegExp(`Ana.*${black}`), "stdout");
      if (white) type(white);
    }
    await tab.heading("You won");
    await kono.printed(/blockade/i, "stdout");

    type("say well played");
    await tab.sees("well played");
    type("quit");
    assert.equal((await kono.finish()).code, 0);
  });

  it("draws are offered, declined and agreed, and a rematch swaps sides and keeps the score", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server);
    await tab.press("Offer draw");
    await tab.sees("You offered a draw");
    rival.send({ type: "decline" });
    await tab.sees("Your offer was declined");

    await alternate(tab, rival, "a1b2");
    rival.send({ type: "draw", accept: false });
    await tab.heading("Ana offers a draw");
    await tab.press("Accept");
    await tab.sees("The players agreed to a draw");

    await tab.press("Rematch");
    await rival.until(({ offer }) => offer?.kind === "rematch");
    await rival.act("rematch", { accept: true });
    await tab.shows(START);
    await tab.sees("No moves yet");
    await tab.sees("Score 0.5");
    await alternate(tab, rival, "e1d2 a5b4");
  });

  it("the result stays in view under a rematch offer, and looking back has a way back", async (t) => {
    const tab = await site.open(t, PHONE);
    const rival = await seatAgainstClient(tab, site.server);
    await alternate(tab, rival, "a1b2 a5b4");
    await tab.press("First position");
    await rival.act("resign");
    await tab.heading("You won");
    await tab.sees("This is an earlier position");
    await tab.press("Back to game");
    await tab.shows(rival.state.position);

    rival.send({ type: "rematch", accept: false });
    await tab.sees("Ana offers a rematch");
    await tab.heading("You won");
    await tab.sees("White resigned");
    await tab.control("Review").waitFor();
  });

  it("resigning asks first, and the record can then be downloaded", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server);
    await alternate(tab, rival, "a1b2 a5b4");
    await tab.press("Resign", "Keep playing");
    await alternate(tab, rival, "e1d2");
    await tab.press("Resign", "Resign");
    await tab.sees("Black resigned");

    const [download] = await Promise.all([
      tab.page.waitForEvent("download"),
      tab.press("Download"),
    ]);
    assert.match(download.suggestedFilename(), /\.kono$/);
    assert.match(readFileSync(await download.path(), "utf8"), /1\. a1b2 a5b4 2\. e1d2/);
  });

  it("an opponent's takeback can be declined or accepted", async (t) => {
    const tab = await site.open(t, PHONE);
    const rival = await seatAgainstClient(tab, site.server);
    await alternate(tab, rival, "a1b2 a5b4");
    rival.send({ type: "takeback", accept: false });
    await rival.until(({ offer }) => offer);
    await tab.press("Decline");
    await rival.until(({ offer }) => !offer);
    rival.send({ type: "takeback", accept: false });
    await tab.press("Accept");
    await tab.shows((await rival.until(({ ply }) => ply === 1)).position);
    assert.equal(await tab.role("button", "a5b4").count(), 0);
  });

  it("a repetition is shown as a claim, which needs no consent", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server);
    await tab.control("Abort").waitFor();
    await alternate(tab, rival, `${SHUFFLE} ${SHUFFLE}`);
    await tab.press("Claim draw");
    assert.equal((await rival.until(({ result }) => result)).result.reason, "repetition");
    await tab.heading("Draw");
  });

  it("a clock warns when it is low, and its flag ends the game", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server, {
      clock: { initial_ms: 1500, increment_ms: 0 },
    });
    const clock = tab.role("timer", "Black’s clock");
    assert.equal(await clock.textContent(), "0:01.5");
    await tab.page.locator("[aria-live]", { hasText: "You are low on time" }).waitFor();
    await alternate(tab, rival, "a1b2 a5b4");
    await tab.sees("Black ran out of time");
    assert.equal(await clock.textContent(), "0:00.0");
  });

  it("markup in names and chat stays text", async (t) => {
    const tab = await site.open(t);
    const rival = await seatAgainstClient(tab, site.server, { name: MARKUP, public: true });
    rival.send({ type: "chat", text: `<b>${MARKUP}</b>` });
    await tab.role("log", "Chat").getByText(`<b>${MARKUP}</b>`).waitFor();
    await tab.role("textbox", "Chat message").fill("<script>1</script>");
    await tab.press("Send");
    await rival.next("chat", ({ text }) => text === "<script>1</script>");

    for (const path of [`r/${rival.joined.room}`, "", `g/${rival.state.game}`]) {
      await tab.go(path);
      await tab.sees(MARKUP);
      assert.equal(await tab.page.locator("main :is(img, b, script)").count(), 0);
    }
  });

  it("on a phone the chat waits behind a button, with a count of unread lines", async (t) => {
    const tab = await site.open(t, PHONE);
    const rival = await seatAgainstClient(tab, site.server);
    for (const text of ["hello", "good luck"]) rival.send({ type: "chat", text });
    await tab.press("Chat 2");
    await tab.role("log", "Chat").getByText("hello").waitFor();
    await tab.role("textbox", "Chat message").fill("🐯".repeat(501));
    await tab.press("Send", "Close");
    assert.equal((await rival.next("chat", ({ name }) => name === "Ben")).text, "🐯".repeat(500));
    await tab.control("Chat").waitFor();

    await tab.page.goto("about:blank");
    await rival.request({ type: "chat", text: "are you there?" });
    await tab.go(rival.joined.invite);
    await tab.control("Chat 1").waitFor();
  });
});
