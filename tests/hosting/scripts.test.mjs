// The set-up scripts on machines that lack things. Installing for real is in long/clean.test.mjs.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, temporaryFolder } from "../support/server.mjs";
import { start, succeed } from "./checks.mjs";

const BASICS = "awk cat dirname env getconf grep mkdir paste sed tail tee".split(" ");

/** Runs a copy of a script where the only programs are the basics and these pretend ones. */
async function runWith(pretend, script, ...args) {
  const folder = temporaryFolder();
  const bin = join(folder, "bin");
  mkdirSync(bin);
  cpSync(join(ROOT, "scripts"), join(folder, "scripts"), { recursive: true });
  for (const name of BASICS) symlinkSync((await succeed(["which", name])).trim(), join(bin, name));
  for (const [name, body] of Object.entries(pretend)) {
    writeFileSync(join(bin, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  }
  const command = [`PATH=${bin}`, join(folder, "scripts", script), ...args];
  return { folder, ...(await start(command).finish()) };
}

const debianUser = { id: "echo 1000", "dpkg-query": "exit 1", "apt-get": "exit 1" };

test("without apt, a script names what is missing and leaves out what is there", async () => {
  const { code, stderr } = await runWith({ cmake: "" }, "run");
  assert.equal(code, 1);
  assert.match(stderr, /Install these first.* g\+\+ ninja-build .*libsodium-dev.* nodejs npm/);
  assert.doesNotMatch(stderr, /cmake|chromium/);
});

test("without root or sudo, a script gives the command for root to run", async () => {
  const { code, stderr } = await runWith(debianUser, "build");
  assert.equal(code, 1);
  assert.match(stderr, /As root, run: apt-get install g\+\+ cmake .* nodejs npm/);
});

test("a user's install goes through sudo, and a failed one shows what apt said", async () => {
  const pretend = {
    ...debianUser,
    sudo: '[ "$1" = true ] || { echo "sudo $*"; "$@"; }',
    "apt-get": "echo 'E: No space left on device'; exit 100",
  };
  const { code, stderr, folder } = await runWith(pretend, "install-tools", "node");
  assert.equal(code, 1);
  assert.match(
    stderr,
    /Installing nodejs npm[^]*No space left on device[^]*Could not install: nodejs npm/,
  );
  assert.match(
    readFileSync(join(folder, "build/packages.log"), "utf8"),
    /^sudo .* install .* nodejs npm$/m,
  );
});

test("apt is left alone when nothing is missing", async () => {
  const { code, stderr } = await runWith(
    { ...debianUser, node: "", npm: "" },
    "install-tools",
    "node",
  );
  assert.deepEqual({ code, stderr }, { code: 0, stderr: "" });
});

test("an unknown argument gets the usage and exit code 2", async () => {
  for (const script of ["build", "install-tools", "lint", "package", "test", "test-long"]) {
    const { code, stderr } = await start([join(ROOT, "scripts", script), "everything"]).finish();
    assert.equal(code, 2);
    assert.ok(
      stderr.startsWith(`Unknown argument: everything\n\nUsage: scripts/${script}`),
      stderr,
    );
  }
});

test("scripts/host refuses a name that is no domain before it builds anything", async () => {
  const { code, stdout, stderr } = await start([join(ROOT, "scripts/host"), "my server"]).finish();
  assert.deepEqual([code, stdout], [2, ""]);
  assert.match(stderr, /^kono-setup: That is not a domain/);
});
