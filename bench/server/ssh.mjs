// What visitors over ssh cost the host.
import { connect } from "../../tests/support/client.mjs";
import { descendantsOf } from "../../tests/support/processes.mjs";
import { startProgram, startServer } from "../../tests/support/server.mjs";
import { sshCommand } from "../../tests/ssh/openssh.mjs";
import { atMost, PATIENCE_MS, row } from "../method.mjs";
import { proportionalMib } from "../process.mjs";

const SESSIONS = 100;

/** Each has the full screen, and is in a game. */
export async function ssh({ rounds }) {
  const count = rounds > 1 ? SESSIONS : SESSIONS / 10;
  const server = await startServer({ args: ["--ssh-port", "0", "--address-limit", "0"] });
  const sitDown = async () => {
    const { room } = await (await connect(server)).create({ side: "white" });
    const command = sshCommand(server, room, { flags: ["-tt"] });
    const client = startProgram("/usr/bin/env", command, {
      input: null,
      env: { TERM: "xterm-256color" },
    });
    await client.printed(/Your turn/, "stdout", PATIENCE_MS);
  };
  try {
    await Promise.all(Array.from({ length: count }, sitDown));
    const mib = descendantsOf(server.pid).reduce((sum, pid) => sum + proportionalMib(pid), 0);
    return [row(`MiB a session (PSS), ${count} at once over ssh`, mib / count, null, atMost(4))];
  } finally {
    await server.stop();
  }
}
