// HTTP for tests: exact headers and bytes, with JSON bodies held to the schema.
import assert from "node:assert/strict";
import { once } from "node:events";
import { request } from "node:http";
import { createConnection } from "node:net";
import { buffer } from "node:stream/consumers";

import { assertConforms } from "./schema.mjs";
import { within } from "./wait.mjs";

/** Gives `{status, headers, bytes, text}`. Unlike fetch, it neither tidies the path nor decompresses. */
export async function http(server, path, { body, ...options } = {}) {
  const method = body === undefined ? "GET" : "POST";
  const outgoing = request(server.url, { path, method, agent: false, ...options });
  // A refusal may come, and the connection close, while the body is still being sent.
  outgoing.on("error", () => undefined).end(body);
  const [response] = await within(once(outgoing, "response"), `the answer to ${path}`);
  const bytes = await within(buffer(response), `the body of ${path}`);
  return { status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() };
}

async function json(server, path, status, definition, options) {
  const response = await http(server, path, options);
  assert.equal(response.status, status, `${path} answered ${response.status} ${response.text}`);
  assert.match(response.headers["content-type"], /^application\/json/);
  const value = JSON.parse(response.text);
  assertConforms(definition, value);
  return value;
}

/** The body of a successful call, which must fit the schema's `definition`. */
export function api(server, path, definition, options) {
  return json(server, path, 200, definition, options);
}

/** Asserts that a call fails with this status and code, and gives the message. */
export async function apiRefuses(server, path, status, code, options) {
  const error = await json(server, path, status, "ApiError", options);
  assert.equal(error.code, code, error.message);
  return error.message;
}

export const query = (route, parameters) => `${route}?${new URLSearchParams(parameters)}`;

/** Sends bytes that need not be HTTP, and gives all that comes back before the server closes. */
export function exchange(server, bytes) {
  const answer = new Promise((resolve) => {
    let text = "";
    const socket = createConnection(server.port, "127.0.0.1", () => socket.write(bytes));
    socket.on("data", (data) => (text += data));
    socket.on("error", () => undefined).on("close", () => resolve(text));
  });
  return within(answer, "the server to close the connection");
}
