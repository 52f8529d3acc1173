// Runs the real kono-server for a test, and fails the test if the server ends badly.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { waitFor, within } from "./wait.mjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = resolve(process.env.KONO_BIN ?? join(ROOT, "build/bin"));
export const TABLES = resolve(process.env.KONO_TABLES ?? join(ROOT, "build/tables"));

const SANITIZER_REPORT = /(Address|Leak|Thread|UndefinedBehavior)Sanitizer|runtime error:/;
const SOLVE_PATIENCE_MS = 600_000;

const children = new Set();
const folders = [];
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

/** A new folder that is removed when the test file ends. */
export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "kono-test-"));
  folders.push(folder);
  return folder;
}

/** One run of a program, with all that it has printed. */
class Run extends EventEmitter {
  stdout = "";
  stderr = "";
  exit = null;

  constructor(program, args, { env = {}, cwd, launcher = [], input = "" }) {
    super();
    // The developer's own KONO_ settings must not configure the program under test.
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("KONO_"));
    const [command, ...rest] = [...launcher, resolve(BIN, program), ...args];
    this.child = spawn(command, rest, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
    children.add(this.child);
    for (const stream of ["stdout", "stderr"]) {
      this.child[stream].setEncoding("utf8").on("data", (text) => {
        this[stream] += text;
        this.emit("change");
      });
    }
    // A program may end without reading its input.
    this.child.stdin.on("error", () => undefined);
    if (input !== null) this.child.stdin.end(input);
    this.ended = once(this.child, "close").then(([code, signal]) => {
      children.delete(this.child);
      this.exit = { code, signal };
      this.emit("change");
    });
  }

  /** The match, once `pattern` has appeared on "stdout" or "stderr". */
  printed(pattern, stream, patienceMs) {
    const check = () => {
      const match = pattern.exec(this[stream]);
      assert.ok(match ?? !this.exit, `It ended before printing ${pattern}:\n${this.stderr}`);
      return match;
    };
    return waitFor(this, check, () => `${pattern} to be printed:\n${this.stderr}`, patienceMs);
  }

  async finish(patienceMs) {
    try {
      await within(this.ended, () => `the program to end:\n${this.stderr}`, patienceMs);
    } finally {
      this.child.kill("SIGKILL");
    }
    assert.ok(!SANITIZER_REPORT.test(this.stderr), this.stderr);
    return { ...this.exit, stdout: this.stdout, stderr: this.stderr };
  }
}

/** Starts a program from $KONO_BIN, or any by its absolute path. `input: null` leaves stdin open. */
export const startProgram = (program, args, options = {}) => new Run(program, args, options);

/** Runs a program to its end, and gives `{code, signal, stdout, stderr}`. */
export function runProgram(program, args, options = {}) {
  return new Run(program, args, options).finish(options.patienceMs);
}

let tablesReady;

/** The folder that holds both solved tables. They are solved once, and kept between runs. */
export function solvedTables() {
  tablesReady ??= (async () => {
    for (const variant of ["standard", "classic"]) {
      const args = ["probe", "--variant", variant, "--data-dir", TABLES];
      const input = "wwwww/w...w/...../b...b/bbbbb b\n";
      const run = await runProgram("kono-engine", args, { input, patienceMs: SOLVE_PATIENCE_MS });
      assert.equal(run.code, 0, run.stderr);
    }
    return TABLES;
  })();
  return tablesReady;
}

async function solverFlags(tables) {
  if (tables === "unsolved") return ["--tables-dir", temporaryFolder()];
  return tables ? ["--tables-dir", await solvedTables()] : ["--no-solver"];
}

/**
 * Starts a server on a free loopback port.
 *
 * - `tables`: false runs it with --no-solver, true gives it both solved tables, and "unsolved"
 *   leaves it to solve for itself.
 * - `launcher`: a command that replaces itself with the server, such as `["prlimit", "--nofile=64"]`.
 * - `program`: the path of another kono-server.
 * - `bare`: pass no flags but `args`.
 */
export async function startServer(options = {}) {
  const { dataDir = temporaryFolder(), tables = false, bind = "127.0.0.1", bare = false } = options;
  const solver = bare ? [] : await solverFlags(tables);
  const runs = [];
  let run;
  let endedOnPurpose = false;

  async function launch(port, args = []) {
    const own = [["--port", `${port}`], ["--bind", bind], ["--data-dir", dataDir], solver];
    const flags = bare ? [] : own.filter(([flag]) => !args.includes(flag)).flat();
    run = new Run(options.program ?? "kono-server", [...flags, ...args], options);
    runs.push(run);
    endedOnPurpose = false;
    const [, listeningPort] = await run.printed(/listening on http:\/\/\S+:(\d+)\D/, "stdout");
    server.port = Number(listeningPort);
    server.url = `http://${bind.includes(":") ? `[${bind}]` : bind}:${server.port}`;
    server.pid = run.child.pid;
    return server;
  }

  async function end(signal, expected) {
    if (endedOnPurpose) return;
    endedOnPurpose = true;
    run.child.kill(signal);
    const { stderr } = await run.finish();
    assert.deepEqual(
      run.exit,
      expected,
      `The server ended with ${JSON.stringify(run.exit)}:\n${stderr}`,
    );
  }

  const server = {
    dataDir,
    /** Standard error, over all of its runs. */
    log: () => runs.map(({ stderr }) => stderr).join(""),
    /** Standard output of the latest run. */
    output: () => run.stdout,
    printed: (pattern) => run.printed(pattern, "stdout"),
    logged: (pattern) => run.printed(pattern, "stderr"),
    stop: (signal = "SIGTERM") => end(signal, { code: 0, signal: null }),
    kill: () => end("SIGKILL", { code: null, signal: "SIGKILL" }),
    /** Stops it if it still runs, then starts it on the same port and data folder. */
    async restart({ args = options.args, port = server.port } = {}) {
      await server.stop();
      return launch(port, args);
    },
  };
  return launch(options.port ?? 0, options.args);
}

/** A server that lasts as long as the test `t`. */
export async function serve(t, options) {
  const server = await startServer(options);
  t.after(() => server.stop());
  return server;
}

/** Options for tests that go faster than any player. */
export const UNLIMITED = { args: ["--rate-limit", "0", "--address-limit", "0"] };
