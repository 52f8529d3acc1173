// The container image, built and run by buildah so that no container engine is needed.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, temporaryFolder } from "../../support/server.mjs";
import {
  assertHasBothTables,
  assertServesAGame,
  freePort,
  listening,
  readProjectFile,
  start,
  succeed,
} from "../checks.mjs";
import { cleanRoot, terminate } from "./debian.mjs";

// A store of its own, so that the stand-in base never shadows a real image.
const store = temporaryFolder();
const BUILDAH = [
  "BUILDAH_ISOLATION=chroot",
  "buildah",
  "--storage-driver=vfs",
  `--root=${join(store, "images")}`,
  `--runroot=${join(store, "run")}`,
];
const buildah = async (...args) => (await succeed([...BUILDAH, ...args])).trim();

async function buildImage() {
  const [, baseName] = /^FROM (\S+)/m.exec(readProjectFile("docker/Dockerfile"));
  const base = await buildah("from", "scratch");
  await buildah("add", base, await cleanRoot(), "/");
  await buildah("commit", "--rm", base, baseName);
  // The OCI format has no place for a health check.
  await buildah(
    "bud",
    "--pull-never",
    "--format=docker",
    "--file",
    join(ROOT, "docker/Dockerfile"),
    "--tag=kono",
    ROOT,
  );
}

test("the container image", async (t) => {
  await buildImage();
  const { config } = JSON.parse(await buildah("inspect", "--type=image", "kono")).Docker;
  const container = await buildah("from", "--pull-never", "kono");
  // Under chroot isolation the container shares this machine's network.
  const settings = ["--env=KONO_BIND=127.0.0.1", `--env=KONO_PORT=${await freePort()}`];
  const inContainer = (flags, command) => [
    ...BUILDAH,
    "run",
    ...settings,
    ...flags,
    container,
    "--",
    ...command,
  ];
  const health = async () =>
    (await start(inContainer([], config.Healthcheck.Test.slice(1))).finish()).code;

  await t.test("does not run as root, and holds no compiler", async () => {
    assert.notEqual(await succeed(inContainer([], ["id", "-u"])), "0\n");
    assert.equal(await succeed(inContainer([], ["sh", "-c", "command -v g++ node || true"])), "");
  });

  await t.test("has the certificates that notices need", async () => {
    await succeed(inContainer([], ["test", "-s", "/etc/ssl/certs/ca-certificates.crt"]));
  });

  await t.test("serves under any user ID, reports its health, and stops on SIGTERM", async (t) => {
    const server = start(inContainer(["--user=12345:12345"], config.Entrypoint));
    const url = await listening(t, server);
    await assertServesAGame(url);
    await assertHasBothTables(url);
    assert.equal(await health(), 0);
    assert.equal(await terminate(server), 0);
    assert.equal(await health(), 1);
  });

  await t.test("keeps its games on the volume", async (t) => {
    // Buildah 1.28 mounts the image's own volume over any that is given, so that one is used.
    assert.ok(config.Env.includes(`KONO_DATA_DIR=${Object.keys(config.Volumes)}`));
    const command = inContainer(["--user=12345:12345"], config.Entrypoint);
    const first = start(command);
    const game = await assertServesAGame(await listening(t, first));
    await terminate(first);

    const second = start(command);
    assert.equal((await fetch(`${await listening(t, second)}/api/games/${game}`)).status, 200);
    await terminate(second);
  });
});
