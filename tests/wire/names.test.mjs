// A name is stored once, and nothing waits for someone who is gone.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { ask, follow, gather, meet, visitor } from "../support/club.mjs";
import { device, gamesOf, link, seat } from "../support/device.mjs";
import { enter } from "../support/game.mjs";
import { foundInFiles, hostOf } from "../support/host.mjs";
import { http } from "../support/http.mjs";
import { serve, UNLIMITED } from "../support/server.mjs";

const say = (client, text) => ask(client, { type: "chat", text });
const manage = (client, club, action, fields) => ask(client, { type: "club_manage", club, action, ...fields });

async function hosted(t) {
  const server = await serve(t, UNLIMITED);
  return { server, host: await hostOf(server) };
}

for (const [what, change] of Object.entries({
  changed: (host, player) => host.send("POST", `players/${player}/name`, { name: "Polite" }),
  deleted: (host, player) => host.send("DELETE", `players/${player}`),
})) {
  test(`a name that the host has ${what} is in no answer and no file`, async (t) => {
    const { server, host } = await hosted(t);
    const rude = await device(server, "Rude");
    const ben = await device(server, "Ben");
    const rooms = [];

    // A seat that was taken without hello, and adopted.
    const guest = await connect(server);
    const { room, token } = await guest.create({ name: "Rude" });
    await ben.join(room);
    await say(guest, "As a guest");
    await ask(rude, { type: "adopt", room, token });
    rooms.push(room);

    // A game between two devices that are later linked.
    const phone = await device(server, "Rude phone");
    rooms.push((await seat(rude, phone)).room);
    await say(phone, "From the phone");
    await phone.act("resign");
    await link(rude, phone);

    // A club, where they have an alias and have confirmed a claim.
    const { club } = await ask(rude, { type: "club_create", name: "Fridays" }, "club");
    const [lost, found] = [await visitor(server, "Cy"), await visitor(server, "Cy")];
    for (const client of [ben, lost, found]) await follow(client, club);
    await manage(rude, club, "rename_member", { player: rude.me.player, name: "Rude alias" });
    await lost.close();
    await found.next("club", ({ members }) => members.some(({ online }) => !online));
    await ask(found, { type: "club_claim", club, player: lost.player });
    await manage(rude, club, "confirm_claim", { player: found.player });

    // A public game that only the lobby remembers.
    rooms.push((await seat(rude, ben, { public: true })).room);
    await say(rude, "In public");
    for (const client of [rude, ben]) await ask(client, { type: "leave" }, "left");
    const reader = await visitor(server, "Reader");
    assert.match(JSON.stringify(await reader.request({ type: "list" })), /Rude/);

    await change(host, rude.me.player);
    const answers = [await reader.request({ type: "list" }), await follow(reader, club), await gamesOf(server, ben)];
    for (const each of rooms) {
      const { joined, state } = await enter(server, each, { watch: true });
      answers.push(joined, state, (await http(server, `/api/games/${state.game}.kono`)).text);
    }
    assert.doesNotMatch(JSON.stringify(answers), /Rude/);
    assert.deepEqual(foundInFiles(server, ["Rude"]), []);
  });
}

test("a new name reaches an open room, its chat, and an opponent's list", async (t) => {
  const server = await serve(t, UNLIMITED);
  const { club, members } = await gather(server, ["Ana", "Ben", "Cy"]);
  const [ana, ben, cy] = members;
  const { room } = await ben.create({ club, opponent: cy.player });
  await cy.join(room);
  await say(ben, "Hello");
  const list = await visitor(server, "", cy.key);

  await manage(ana, club, "rename_member", { player: ben.player, name: "Benjamin" });
  assert.deepEqual(await cy.next("chat_renamed"), { type: "chat_renamed", name: "Benjamin", lines: [1] });
  await cy.until(({ players }) => players.black.name === "Benjamin");
  await list.next("game_update", ({ game }) => game.opponent.name === "Benjamin");

  await ask(ben, { type: "club_chat", club, text: "Goodbye" });
  await manage(ana, club, "remove_member", { player: ben.player });
  assert.equal((await follow(cy, club)).chat[0].name, "Benjamin");
});

test("a deleted player's challenge and invite cannot be accepted, nor a deleted club's", async (t) => {
  const { server, host } = await hosted(t);
  const { club, members } = await gather(server, ["Ana", "Ben", "Cy"]);
  const [ana, ben, cy] = members;
  const rooms = [await ben.create({ club, opponent: cy.player }), await ben.create()];
  await host.send("DELETE", `players/${ben.player}`);
  rooms.push(await ana.create({ club, opponent: cy.player }));
  await manage(ana, club, "delete_club");

  assert.deepEqual(await gamesOf(server, cy, "open=1"), []);
  for (const { room } of rooms) assert.equal((await cy.join(room)).side, "spectator");
});

test("deleting a line that is not there is refused alike in a room and in a club", async (t) => {
  const { server, host } = await hosted(t);
  const { club, members } = await gather(server, ["Ana"]);
  const { club_id } = await follow(members[0], club);
  const { room } = await members[0].create();
  for (const chat of [`rooms/${room}`, `clubs/${club_id}`]) {
    await host.refused("DELETE", `${chat}/chat?line=7`, 404, "not_found");
  }
  await members[0].refused({ type: "club_manage", club, action: "delete_line", line: 7 }, "not_found");
});

test("two members of one name are told apart, and a club's chat is off in its games too", async (t) => {
  const server = await serve(t, UNLIMITED);
  const { club, members } = await gather(server, ["Min", "Min"]);
  const [first, second] = members;
  await manage(first, club, "rename_club", { name: "Class 4" });
  await ask(first, { type: "event_start", club });
  await meet(club, first, second);
  const { name, members: shown, event } = await follow(first, club);
  assert.equal(name, "Class 4");
  for (const list of [shown, event.standings]) assert.deepEqual(list.map((each) => each.name), ["Min", "Min (2)"]);
  const { text } = await http(server, `/api/events/${event.id}.csv?language=ko`, { headers: first.headers });
  assert.match(text, /^\uFEFF이름,.*"Min \(2\)"/s);

  await manage(first, club, "chat_off");
  assert.equal((await second.refused({ type: "chat", text: "Psst" }, "not_allowed")).cause, "chat_off");
});
