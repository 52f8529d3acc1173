// The server as process 1, which it is in a container.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { descendantsOf } from "../support/processes.mjs";
import { startProgram, temporaryFolder } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";
import { startSsh } from "./openssh.mjs";

const launcher = ["unshare", "--map-root-user", "--pid", "--fork", "--kill-child"];
const skip = spawnSync(launcher[0], [...launcher.slice(1), "true"]).status !== 0;

const nameOf = (pid) => readFileSync(`/proc/${pid}/comm`, "utf8").trim();

/** A zombie still takes signals. */
function exists(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test("as process 1 it leaves no zombie, and stops on SIGTERM", { skip }, async (t) => {
  const flags = ["--bind", "127.0.0.1", "--port", "0", "--ssh-port", "0", "--no-solver"];
  const run = startProgram("kono-server", [...flags, "--data-dir", temporaryFolder()], {
    launcher,
  });
  t.after(() => run.child.kill("SIGKILL"));
  await run.printed(/listening on/, "stdout");
  const idle = descendantsOf(run.child.pid);

  const drop = (visitor) => visitor.child.kill("SIGKILL");
  const orphan = () =>
    process.kill(
      idle.find((pid) => nameOf(pid) === "kono-ssh"),
      "SIGKILL",
    );
  for (const end of [drop, orphan]) {
    const visitor = startSsh(t, { output: () => run.stdout }, "play");
    await visitor.prints(/\S/);
    const session = descendantsOf(run.child.pid).filter((pid) => !idle.includes(pid));
    assert.deepEqual(session.map(nameOf), ["kono-ssh", "kono"]);
    end(visitor);
    await poll(() => !session.some(exists), "the session's processes to be collected");
  }

  process.kill(idle[0], "SIGTERM");
  const { code, stderr } = await run.finish();
  assert.equal(code, 0);
  assert.match(stderr, /Every game is stored/);
});
