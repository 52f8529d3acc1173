import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { protocolTypes, TYPES_FILE } from "../../client/web/tools/protocol-types.mjs";

test("the page's protocol types are those of the schema", async () => {
  const advice = "proto/schema.json has changed: run `npm run protocol-types`";
  assert.ok(readFileSync(TYPES_FILE, "utf8") === (await protocolTypes()), advice);
});
