// Checks real traffic against proto/schema.json.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import Ajv from "ajv";

// The published schema lets objects grow, as clients must. Our own server gets no such licence:
// a field that the schema does not describe is a failure.
const closeObjects = (_, node) =>
  node?.type === "object" ? { ...node, additionalProperties: false } : node;

export const schema = JSON.parse(
  readFileSync(new URL("../../proto/schema.json", import.meta.url), "utf8"),
  closeObjects,
);

const ajv = new Ajv({ allowUnionTypes: true, validateSchema: false }).addSchema(schema, "kono");

export function assertConforms(definition, value) {
  const validate = ajv.getSchema(`kono#/definitions/${definition}`);
  if (validate(value)) return;
  const [{ instancePath, message, params }] = validate.errors;
  assert.fail(
    `Not a ${definition}: ${instancePath} ${message} ${JSON.stringify(params)} in ${JSON.stringify(value)}`,
  );
}

/** The definitions in `ClientMessage` or `ServerMessage`, by the `type` that each carries. */
export function messageTypes(family) {
  const names = schema.definitions[family].oneOf.map(({ $ref }) => $ref.split("/").at(-1));
  return new Map(names.map((name) => [schema.definitions[name].properties.type.const, name]));
}

const types = {
  ClientMessage: messageTypes("ClientMessage"),
  ServerMessage: messageTypes("ServerMessage"),
};

/** Picks the definition by `type`, so that a failure names the field at fault. */
export function assertMessage(family, message) {
  assert.ok(types[family].has(message.type), `Not a ${family}: ${JSON.stringify(message)}`);
  assertConforms(types[family].get(message.type), message);
}
