// Notifications, from a request to what a push service receives. Every URL here is a mock's own.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { test } from "node:test";

import { connect } from "../support/client.mjs";
import { hostOf } from "../support/host.mjs";
import { api } from "../support/http.mjs";
import { makeCertificate, startPushService, vapidClaims } from "../support/push.mjs";
import { runProgram, serve, temporaryFolder } from "../support/server.mjs";
import { poll, within } from "../support/wait.mjs";

const SITE = "https://kono.test/games-night";
const TEST = "This is a test. Notifications work.";
const DAY_MS = 86_400_000;

async function setUp(t, ...args) {
  const service = await startPushService(t);
  const server = await serve(t, { args: [...service.flags, "--public-url", SITE, ...args] });
  return { service, server };
}

async function hello(server, name, key = randomBytes(16).toString("hex"), options = {}) {
  const client = await connect(server, options);
  return Object.assign(client, { key, me: await client.request({ type: "hello", key, name }) });
}

async function notify(client, action, fields) {
  const answer = await client.request({ type: "notify", action, ...fields });
  assert.equal(answer.type, "notifications", JSON.stringify(answer));
  return answer;
}

async function subscriber({ server, service }, name, fields, options) {
  const client = await hello(server, name, undefined, options);
  client.inbox = service.subscribe();
  await notify(client, "add_push", { push: client.inbox.subscription, ...fields });
  return client;
}

const leave = (client) => client.request({ type: "leave" });
const pushKey = async (server) => (await api(server, "/api/server", "ServerInfo")).push_key;
const hasNoPush = (client) => poll(async () => !(await notify(client, "status")).push, "its end");

test("without --notify there is no key, and nobody can subscribe", async (t) => {
  const service = await startPushService(t);
  const server = await serve(t, { args: service.flags.slice(1) });
  assert.equal(await pushKey(server), undefined);
  const ana = await hello(server, "Ana");
  const { message } = await ana.refused({ type: "notify", action: "add_ntfy" }, "not_allowed");
  assert.match(message, /--notify/);
});

test("wrong flags are named", async () => {
  for (const [flag, value] of [
    ["--push-host", "https://kono.test"],
    ["--ntfy-url", "http://kono.test"],
    ["--notify-ca-file", "no-such-file.pem"],
  ]) {
    const args = [flag, value, "--data-dir", temporaryFolder(), "--port", "0"];
    const { code, stderr } = await runProgram("kono-server", args);
    assert.equal(code, 2);
    assert.match(stderr, new RegExp(`${flag} must be`));
  }
});

test("a push is encrypted and signed, with a key that outlasts a restart", async (t) => {
  const site = await setUp(t);
  const key = await pushKey(site.server);
  const ana = await subscriber(site, "Ana");
  await site.server.restart();
  await notify(await hello(site.server, "", ana.key), "test");

  const { text, tag, headers } = await ana.inbox.next();
  assert.equal(text, TEST);
  assert.equal(headers["content-encoding"], "aes128gcm");
  assert.match(headers.ttl, /^[1-9]\d*$/);
  assert.match(headers.topic, /^[\w-]{1,32}$/);
  assert.equal(headers.topic, tag);
  const { aud, sub, exp } = vapidClaims(headers.authorization, key);
  assert.deepEqual([aud, sub], [site.service.origin, SITE]);
  assert.ok(exp * 1000 > Date.now() && exp * 1000 < Date.now() + DAY_MS);
  assert.notEqual(await pushKey((await setUp(t)).server), key);
});

test("an ntfy topic is drawn once, leads to your games, and can be given up", async (t) => {
  const { server, service } = await setUp(t);
  const ana = await hello(server, "Ana");
  const { ntfy } = await notify(ana, "add_ntfy", { language: "ko" });
  assert.match(ntfy, new RegExp(`^${service.origin}/ntfy/kono-[0-9a-f]{32}$`));
  assert.equal((await notify(ana, "add_ntfy")).ntfy, ntfy);
  await notify(ana, "test");
  const { text, headers } = await service.topic(ntfy).next();
  assert.deepEqual([text, headers.click], ["시험 알림입니다. 알림이 잘 옵니다.", `${SITE}/games`]);
  await notify(ana, "test", { language: "en" });
  assert.equal(await service.topic(ntfy).nextText(), TEST);

  assert.equal((await notify(ana, "remove_ntfy")).ntfy, null);
  await ana.refused({ type: "notify", action: "test" }, "not_allowed");
  assert.notEqual((await notify(ana, "add_ntfy")).ntfy, ntfy);
});

test("a subscription needs a player, an allowed https host, and real keys", async (t) => {
  const { server, service } = await setUp(t);
  const good = service.subscribe().subscription;
  const add = (push) => ({ type: "notify", action: "add_push", push });
  await (await connect(server)).refused(add(good), "not_a_player");
  const ana = await hello(server, "Ana");
  await ana.refused(add((await startPushService(t)).subscribe().subscription), "not_allowed");
  await ana.refused(add({ ...good, endpoint: `http://${service.host}/a` }), "not_allowed");
  await ana.refused(add({ ...good, p256dh: `B${"A".repeat(86)}` }), "bad_message");
  await ana.refused(add({ ...good, auth: "" }), "bad_message");
  await ana.refused(add(undefined), "bad_message");
  assert.equal((await notify(ana, "status")).push, false);
});

test("someone away hears of a friend, a turn and a result, and no secret", async (t) => {
  const site = await setUp(t);
  const ana = await subscriber(site, "Ana");
  const topic = site.service.topic((await notify(ana, "add_ntfy")).ntfy);
  const ben = await subscriber(site, 'Ben "{0}"');
  const { room, token } = await ana.create({ side: "white", per_move_ms: DAY_MS });
  await leave(ana);

  const hears = async (text) => {
    for (const inbox of [ana.inbox, topic]) assert.equal(await inbox.nextText(), text);
  };
  await ben.join(room);
  await hears('Ben "{0}" has joined your game.');
  await ben.move("a1b2");
  await hears('It is your turn against Ben "{0}".');

  // Nothing is sent for what she has seen.
  await ana.join(room);
  await ana.move("a5b4");
  await ben.until(({ last }) => last === "a5b4");
  await ana.request({ type: "seen", rev: (await ben.move("b2a3")).rev });
  await leave(ana);
  await ben.act("resign");
  await hears('You won against Ben "{0}".');
  assert.deepEqual(ben.inbox.posts, []);

  const sent = [...ana.inbox.posts, ...topic.posts].map(({ headers, text }) => [headers, text]);
  for (const secret of [room, token, ana.key, ben.key, ben.state.game]) {
    assert.ok(!JSON.stringify(sent).includes(secret));
  }
  assert.equal(new Set(ana.inbox.posts.map(({ tag }) => tag)).size, 1);
});

test("a member hears of a challenge", async (t) => {
  const site = await setUp(t);
  const ana = await hello(site.server, "Ana");
  const ben = await subscriber(site, "Ben", { language: "ko" });
  const { club } = await ana.request({ type: "club_create", name: "Tuesdays" });
  await ben.request({ type: "club_join", club });
  await ana.create({ club, opponent: ben.me.player });
  assert.equal(await ben.inbox.nextText(), "Ana 님이 대국을 신청했습니다.");
});

test("a failed notice is sent again, also after kill -9", async (t) => {
  const site = await setUp(t);
  const ana = await subscriber(site, "Ana");
  const { room } = await ana.create({ per_move_ms: DAY_MS });
  await ana.close();
  const accept = ana.inbox.answer;
  ana.inbox.answer = () => undefined;
  ana.inbox.answerOnce(503);
  await (await hello(site.server, "Ben")).join(room);
  await ana.inbox.next();
  await ana.inbox.next();
  await site.server.kill();
  ana.inbox.answer = accept;
  await site.server.restart();
  assert.equal(await ana.inbox.nextText(), "Ben has joined your game. It is your turn.");
  assert.match(site.server.log(), /A notice did not reach 127.0.0.1:\d+: it answered 503/);
  assert.ok(!site.server.log().includes("/push/"));
});

test("what is delivered as the server stops is not sent again", async (t) => {
  const site = await setUp(t);
  const ana = await subscriber(site, "Ana");
  const accept = ana.inbox.answer;
  ana.inbox.answer = () => undefined;
  await notify(ana, "test");
  const { response } = await ana.inbox.next();
  const stopped = site.server.stop();
  await ana.closed();
  (ana.inbox.answer = accept)(response);
  await stopped;
  await site.server.restart();
  await notify(await hello(site.server, "", ana.key), "test", { language: "ko" });
  assert.match(await ana.inbox.nextText(), /시험/);
});

test("Retry-After holds back that subscription, and no other", async (t) => {
  const site = await setUp(t);
  const [ana, ben] = [await subscriber(site, "Ana"), await subscriber(site, "Ben")];
  ana.inbox.answerOnce(429, { "Retry-After": "3600" });
  await notify(ana, "test");
  await site.server.logged(/answered 429/);
  // Two failures take longer than the first try would wait without the header.
  ben.inbox.answer = (response) => response.writeHead(ben.inbox.posts.length < 3 ? 500 : 201).end();
  await notify(ben, "test");
  for (let tries = 0; tries < 3; tries++) await ben.inbox.next();
  assert.equal(ana.inbox.posts.length, 1);
});

for (const status of [404, 410]) {
  test(`a subscription that answers ${status} is dropped`, async (t) => {
    const ana = await subscriber(await setUp(t), "Ana");
    ana.inbox.answerOnce(status);
    await notify(ana, "test");
    await hasNoPush(ana);
  });
}

test("a redirect is not followed", async (t) => {
  const site = await setUp(t);
  const ana = await subscriber(site, "Ana");
  const elsewhere = `${site.service.origin}/elsewhere`;
  ana.inbox.answerOnce(307, { Location: elsewhere });
  await notify(ana, "test");
  await site.server.logged(/answered 307/);
  assert.deepEqual(site.service.topic(elsewhere).posts, []);
});

test("an endless reply is cut off, and its status still counts", async (t) => {
  const ana = await subscriber(await setUp(t), "Ana");
  ana.inbox.answer = () => undefined;
  await notify(ana, "test");
  const { response } = await ana.inbox.next();
  response.writeHead(410).write(Buffer.alloc(100_000));
  await within(once(response, "close"), "the server to hang up");
  await hasNoPush(ana);
});

test("nothing is posted to a service whose certificate is unknown, or another's", async (t) => {
  const unknown = await startPushService(t, makeCertificate());
  const misnamed = await startPushService(t, makeCertificate("127.0.0.2"));
  const server = await serve(t, { args: [...misnamed.flags, "--push-host", unknown.host] });
  for (const service of [unknown, misnamed]) {
    const ana = await subscriber({ server, service }, "Ana");
    await notify(ana, "test");
    await server.logged(new RegExp(`did not reach ${service.host}: SSL peer certificate`));
    assert.deepEqual(ana.inbox.posts, []);
  }
});

test("an address whose subscriptions never answer does not hold up another", async (t) => {
  const site = await setUp(t, "--trusted-proxy", "127.0.0.1");
  const from = (address) => ({ headers: { "X-Forwarded-For": address } });
  const waiting = [];
  for (let count = 0; count < 40; count++) {
    const client = await subscriber(site, "Mallory", {}, from("192.0.2.1"));
    client.inbox.answer = (response) => waiting.push(response);
    await notify(client, "test");
  }
  const ana = await subscriber(site, "Ana", {}, from("192.0.2.2"));
  await notify(ana, "test");
  await ana.inbox.next();
  assert.ok(waiting.filter((response) => !response.closed).length <= 8);
});

test("signing a device out ends its notices, even while --notify is off", async (t) => {
  const site = await setUp(t);
  const phone = await subscriber(site, "Ana");
  const laptop = await subscriber(site, "Ana");
  const { code } = await laptop.request({ type: "link_start" });
  await phone.request({ type: "link_open", code });
  for (const device of [phone, laptop]) await device.request({ type: "link_answer", accept: true });
  const invite = async (ana) => {
    const { room } = await ana.create({ side: "white" });
    await leave(ana);
    await (await hello(site.server, "Ben")).join(room);
  };
  await invite(laptop);
  for (const { inbox } of [phone, laptop]) assert.match(await inbox.nextText(), /Ben has joined/);

  await site.server.restart({ args: [] });
  const signOut = { type: "sign_out", device: phone.me.device };
  assert.equal((await (await hello(site.server, "", laptop.key)).request(signOut)).type, "ok");
  await site.server.restart();
  const ana = await hello(site.server, "", laptop.key);
  await invite(ana);
  await laptop.inbox.next();
  await notify(ana, "test");
  assert.equal(await laptop.inbox.nextText(), TEST);
  assert.equal(phone.inbox.posts.length, 1);
});

test("a test says what the service answered, and the host sees why it failed", async (t) => {
  const site = await setUp(t);
  const ana = await subscriber(site, "Ana");
  for (const [status, accepted] of [[201, true], [403, false]]) {
    ana.inbox.answerOnce(status);
    await notify(ana, "test");
    assert.deepEqual(await ana.next("notice_tested"), { type: "notice_tested", channel: "push", accepted, status });
  }
  const { notice_failure } = await (await hostOf(site.server)).ask("status", "HostStatus");
  assert.match(notice_failure.why, /403/);
});

test("a notice leads to today's address, and a tab removes only the subscription that it made", async (t) => {
  const site = await setUp(t);
  const { key, inbox } = await subscriber(site, "Ana");
  await site.server.restart({ args: [...site.service.flags, "--public-url", "https://moved.test"] });
  const tab = await hello(site.server, "Ana", key);
  assert.equal((await notify(tab, "remove_push", { endpoint: `${site.service.origin}/another` })).push, true);
  await notify(tab, "test");
  assert.match((await inbox.next()).url, /^https:\/\/moved\.test\//);
});

test("challenging and aborting in a loop sends a member only three notices", async (t) => {
  const site = await setUp(t);
  const ana = await hello(site.server, "Ana");
  const ben = await subscriber(site, "Ben");
  const { club } = await ana.request({ type: "club_create", name: "Tuesdays" });
  await ben.request({ type: "club_join", club });
  for (let count = 0; count < 6; count++) {
    await ana.create({ club, opponent: ben.me.player });
    if (count < 3) assert.equal(await ben.inbox.nextText(), "Ana challenges you to a game.");
    await ana.act("claim", { result: "abort" });
  }
  await notify(ben, "test");
  assert.equal(await ben.inbox.nextText(), TEST);
});

test("voiding a league's game in a loop is limited, and so are its notices", async (t) => {
  const site = await setUp(t, "--address-limit", "20");
  const ana = await hello(site.server, "Ana");
  const ben = await subscriber(site, "Ben");
  const { club } = await ana.request({ type: "club_create", name: "Tuesdays" });
  await ben.request({ type: "club_join", club });
  await ana.request({ type: "event_start", club, per_move_ms: DAY_MS });
  for (const client of [ana, ben]) await client.request({ type: "ready", club, ready: true });
  for (let answer; answer?.code !== "rate_limited"; ) {
    const { room } = (await ana.next("game_update", ({ game }) => !game.result)).game;
    answer = await ana.request({ type: "event_decide", club, room, result: "abort" });
  }
  await notify(ben, "test");
  while ((await ben.inbox.nextText()) !== TEST);
  assert.ok(ben.inbox.posts.length <= 13, `${ben.inbox.posts.length} notices`);
});
