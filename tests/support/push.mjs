// A push service and ntfy server on loopback, for tests. It reads messages with npm's http_ece, which
// shares no code with the server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createECDH, createPublicKey, randomBytes, verify } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";

import ece from "http_ece";

import { temporaryFolder } from "./server.mjs";
import { waitFor } from "./wait.mjs";

const decode = (text) => Buffer.from(text, "base64url");

/** A self-signed certificate for one IP address. */
export function makeCertificate(address = "127.0.0.1") {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(temporaryFolder(), name));
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mock -addext subjectAltName=IP:${address}`;
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "pipe" });
  return { file: cert, key: readFileSync(key), cert: readFileSync(cert) };
}

/** The claims of a VAPID header, which must be signed with `serverKey`. */
export function vapidClaims(authorization, serverKey) {
  const [, signed, signature, k] = /^vapid t=(\S+)\.(\S+), k=(\S+)$/.exec(authorization);
  assert.equal(k, serverKey);
  const [x, y] = [1, 33].map((at) => decode(k).toString("base64url", at, at + 32));
  const key = createPublicKey({ key: { kty: "EC", crv: "P-256", x, y }, format: "jwk" });
  const signer = { key, dsaEncoding: "ieee-p1363" };
  assert.ok(verify("sha256", Buffer.from(signed), signer, decode(signature)));
  const [head, claims] = signed.split(".").map((part) => JSON.parse(decode(part)));
  assert.deepEqual(head, { typ: "JWT", alg: "ES256" });
  return claims;
}

/** What arrives at one URL. */
class Inbox extends EventEmitter {
  /** Every post so far, as `{headers, body, text, tag, response}`. */
  posts = [];
  /** Answers a post. A test may replace it, even with one that leaves the post waiting. */
  answer = (response) => response.writeHead(201).end();
  #taken = 0;

  constructor(read) {
    super();
    this.read = read;
  }

  /** The next post is answered with this, and later ones as before. */
  answerOnce(status, headers) {
    const usual = this.answer;
    this.answer = (response) => {
      this.answer = usual;
      response.writeHead(status, headers).end();
    };
  }

  receive(headers, body, response) {
    this.posts.push({ headers, body, response, ...this.read(body) });
    this.answer(response);
    this.emit("change");
  }

  /** The oldest post that has not been taken. */
  next() {
    const take = () => this.#taken < this.posts.length && this.posts[this.#taken++];
    return waitFor(this, take, () => `a notice after ${this.posts.map(({ text }) => text)}`);
  }

  async nextText() {
    return (await this.next()).text;
  }
}

let usualCertificate;

/** A service that lasts as long as the test `t`. `flags` have kono-server use it, for ntfy too. */
export async function startPushService(t, certificate = (usualCertificate ??= makeCertificate())) {
  const inboxes = new Map();
  const https = createServer(certificate, async (request, response) => {
    assert.equal(request.method, "POST");
    const body = await buffer(request);
    inboxAt(request.url).receive(request.headers, body, response);
  });
  await once(https.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    https.close();
    https.closeAllConnections();
  });
  const host = `127.0.0.1:${https.address().port}`;
  const origin = `https://${host}`;

  function inboxAt(path, read = (body) => ({ text: body.toString() })) {
    if (!inboxes.has(path)) inboxes.set(path, new Inbox(read));
    return inboxes.get(path);
  }

  return {
    host,
    origin,
    flags: [
      ...["--notify", "--push-host", host],
      ...["--ntfy-url", `${origin}/ntfy`, "--notify-ca-file", certificate.file],
    ],
    topic: (url) => inboxAt(new URL(url).pathname),
    /** An inbox, with the `subscription` that a browser would give. */
    subscribe() {
      const privateKey = createECDH("prime256v1");
      const p256dh = privateKey.generateKeys("base64url");
      const auth = randomBytes(16).toString("base64url");
      const path = `/push/a:b?token=${randomBytes(8).toString("hex")}%2b`;
      const keys = { version: "aes128gcm", privateKey, authSecret: auth };
      const inbox = inboxAt(path, (body) => JSON.parse(ece.decrypt(body, keys)));
      return Object.assign(inbox, { subscription: { endpoint: origin + path, p256dh, auth } });
    },
  };
}
