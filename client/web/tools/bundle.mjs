// Bundles the browser client in memory.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const web = fileURLToPath(new URL("..", import.meta.url));

const OPTIONS = {
  absWorkingDir: web,
  bundle: true,
  minify: true,
  charset: "utf8",
  target: ["chrome111", "firefox115", "safari16.4"],
  write: false,
  logLevel: "warning",
};

/** Resolves to a map from the path at which each file is served to its bytes. */
export async function bundle() {
  const { outputFiles } = await build({
    ...OPTIONS,
    entryPoints: { kono: "src/main.tsx" },
    entryNames: "[name]-[hash]",
    outdir: "assets",
    loader: { ".svg": "dataurl" },
    splitting: true,
    format: "esm",
  });
  const files = new Map(
    outputFiles.map((file) => [`assets/${basename(file.path)}`, Buffer.from(file.contents)]),
  );

  const hashedPath = (extension) =>
    [...files.keys()].find((path) => path.startsWith("assets/kono-") && path.endsWith(extension));
  const page = readFileSync(join(web, "src/index.html"), "utf8")
    .replace("{{script}}", hashedPath(".js"))
    .replace("{{styles}}", hashedPath(".css"));
  files.set("index.html", Buffer.from(page));

  // Its address must never change, and its folder is what it has charge of.
  const worker = await build({ ...OPTIONS, entryPoints: ["src/worker/sw.ts"] });
  files.set("sw.js", Buffer.from(worker.outputFiles[0].contents));

  for (const name of readdirSync(join(web, "public")).sort()) {
    files.set(name, readFileSync(join(web, "public", name)));
  }
  return files;
}
