// Installs what the bundle needs, unless node_modules already has it at the pinned versions.
// A developer's full install is thus left alone, and a second build needs no network.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const root = new URL("../../../", import.meta.url);

function readManifest(folder) {
  const file = new URL(`${folder}/package.json`, root);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
}

const missing = Object.entries(readManifest(".").dependencies)
  .filter(([name, version]) => readManifest(`node_modules/${name}`).version !== version)
  .map(([name]) => name);

if (missing.length > 0) {
  console.log(`Installing from npm: ${missing.join(", ")}`);
  const npm = spawnSync(
    "npm",
    ["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"],
    {
      cwd: root,
      stdio: "inherit",
    },
  );
  if (npm.status !== 0) {
    console.error(
      npm.error
        ? `Could not run npm (${npm.error.message}). Install it and build again.`
        : "npm could not install the browser client's packages. Check the network and build again.",
    );
    process.exit(1);
  }
}
