// Turns proto/schema.json into TypeScript. `npm run protocol-types` rewrites src/net/protocol.ts.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { compile } from "json-schema-to-typescript";

export const TYPES_FILE = new URL("../src/net/protocol.ts", import.meta.url);
const SCHEMA_FILE = new URL("../../../proto/schema.json", import.meta.url);

export async function protocolTypes() {
  const schema = JSON.parse(readFileSync(SCHEMA_FILE, "utf8"));
  const limits = Object.entries(schema.definitions.Limits.const).map(
    ([name, value]) => `export const ${name.toUpperCase()} = ${value};\n`,
  );
  const types = await compile(schema, "KonoProtocol", {
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    bannerComment: "// Written from proto/schema.json by `npm run protocol-types`. Do not edit.",
    style: { printWidth: 100 },
  });
  return `${types}\n${limits.join("")}`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(TYPES_FILE, await protocolTypes());
}
