// Starts the servers that are compared, and the load that they are compared under.
import { cpSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";

import {
  startProgram,
  startServer,
  temporaryFolder,
  UNLIMITED,
} from "../../tests/support/server.mjs";
import { CLIENT_CORE, runToEnd, SERVER_CORE } from "../method.mjs";

/** Options that add a flag to those that lift the limits. */
export const flagged = (flag) => ({ args: [...UNLIMITED.args, flag] });

/** Each of these runs `measure(server)` on a fresh server, and gives its result. */
export async function withKono(measure, { data, ...options } = {}) {
  const dataDir = temporaryFolder();
  if (data) cpSync(data, dataDir, { recursive: true });
  await runToEnd("/bin/sync", ["--file-system", dataDir]);
  const began = performance.now();
  // The day's backup would begin five seconds into every round. `neighbours` measures backups.
  const usual = { ...UNLIMITED, launcher: SERVER_CORE, env: { KONO_BACKUPS: "0" } };
  const server = await startServer({ ...usual, dataDir, ...options });
  const result = await measure({ ...server, startMs: performance.now() - began });
  await server.stop();
  rmSync(dataDir, { recursive: true });
  return result;
}

async function withBaseline(measure, program, args) {
  const run = startProgram(program, args, { launcher: SERVER_CORE });
  const [, port] = await run.printed(/listening on \S+:(\d+)\n/, "stdout");
  const result = await measure({ port, pid: run.child.pid });
  run.child.kill();
  await run.finish();
  return result;
}

export const withFloor = (measure) => withBaseline(measure, "kono-bench-floor", []);

export const withWs = (measure) =>
  withBaseline(measure, process.execPath, [
    fileURLToPath(new URL("ws-server.mjs", import.meta.url)),
  ]);

/** A measurement by kono-bench-load. */
export const load =
  (games, seconds, thinkMs = 0) =>
  async ({ port, pid }) => {
    const args = [port, pid, games, seconds, thinkMs].map(String);
    return JSON.parse(await runToEnd("kono-bench-load", args, { launcher: CLIENT_CORE }));
  };
