// Runs OpenSSH's client against a server of the test's own, with none of this machine's keys or settings.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { serve, startProgram, temporaryFolder } from "../support/server.mjs";

export const sshPort = (server) =>
  Number(/^ssh on port (\d+)\n[^]*listening on/.exec(server.output())[1]);

export const serveSsh = (t, { args = [], ...options } = {}) =>
  serve(t, { args: ["--ssh-port", "0", ...args], ...options });

/** The file of a new private key. */
export function makeKey(type = "ed25519") {
  const file = join(temporaryFolder(), "key");
  execFileSync("ssh-keygen", ["-q", "-t", type, "-N", "", "-f", file]);
  return file;
}

/** The words that run ssh. Without a `key` it has none. Earlier `flags` win over later ones. */
export function sshCommand(server, user, { key = "none", flags = [], command = [] } = {}) {
  const settings = {
    IdentityFile: key,
    IdentitiesOnly: "yes",
    IdentityAgent: "none",
    StrictHostKeyChecking: "no",
    UserKnownHostsFile: "/dev/null",
    GlobalKnownHostsFile: "/dev/null",
    LogLevel: "ERROR",
  };
  const options = Object.entries(settings).map(([name, value]) => `-o${name}=${value}`);
  return [
    "ssh",
    "-Fnone",
    ...flags,
    ...options,
    `-p${sshPort(server)}`,
    `-l${user}`,
    "127.0.0.1",
    ...command,
  ];
}

/** A client on pipes that lasts no longer than the test `t`. Without `input`, `type` gives it lines. */
export function startSsh(t, server, user, { input = null, env, ...options } = {}) {
  const run = startProgram("/usr/bin/env", sshCommand(server, user, options), { input, env });
  t.after(() => run.child.kill("SIGKILL"));
  return Object.assign(run, {
    type: (line) => run.child.stdin.write(`${line}\n`),
    prints: (pattern) => run.printed(pattern, "stdout"),
  });
}
