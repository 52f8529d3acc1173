// The page's own modules, for tests of logic that needs no browser.
import { join } from "node:path";

import { build } from "esbuild";

import { ROOT } from "../support/server.mjs";

export const SOURCE = join(ROOT, "client/web/src");

export async function importSource(path) {
  const options = { bundle: true, format: "esm", write: false };
  const { outputFiles } = await build({ ...options, entryPoints: [join(SOURCE, path)] });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
