// A machine for kono-setup to change: its /etc, /run, /usr/local and /var/lib are a test's folders,
// it has no network, and systemd, Caddy, apt and Tailscale are stand-ins. The real ones are in
// long/machine.test.mjs.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { BIN, ROOT, temporaryFolder } from "../support/server.mjs";
import { start } from "./checks.mjs";

const ISOLATE = ["unshare", "--map-root-user", "--mount", "--net"];
const OWN_FOLDERS = ["etc", "run", "usr/local", "var/lib"];

export const needsNamespaces = {
  skip: spawnSync(ISOLATE[0], [...ISOLATE.slice(1), "true"]).status !== 0,
};

/** They keep their state in /run. A running service's file holds the settings that it has read. */
const STAND_INS = {
  systemctl: `
    [ "$1" != --quiet ] || shift
    for unit; do :; done
    case $1 in
    is-active) test -e /run/active-$unit ;;
    is-enabled) test -e /run/enabled-$unit ;;
    enable) touch /run/enabled-$unit ;;
    disable) rm -f /run/enabled-$unit; [ "$2" != --now ] || rm -f /run/active-$unit ;;
    stop) rm -f /run/active-$unit ;;
    reload-or-restart) cat /etc/caddy/* >/run/active-caddy ;;
    restart)
      rm -f /run/active-kono
      [ ! -e /run/kono-fails ] || ! grep -qFf /run/kono-fails /etc/kono.env || exit 0
      cp /etc/kono.env /run/active-kono && mkdir -p /var/lib/kono && touch /var/lib/kono/kono.db
      sed -n 's/^KONO_PUBLIC_URL=//p' /etc/kono.env >/var/lib/kono/address ;;
    esac`,
  "apt-get": `
    case "$*" in *install*caddy)
      mkdir /etc/caddy && echo ':80 {}' >/etc/caddy/Caddyfile && cp /run/caddy /run/bin/
      touch /run/active-caddy /run/enabled-caddy
    esac`,
  curl: `
    for url; do :; done
    name=\${url#*//} name=\${name%%/*}
    case "$*" in
    *http://*) test -e /run/active-kono ;;
    *.ts.net*) grep -qs AllowFunnel /run/funnel && test -e /run/active-kono ;;
    *--resolve*) grep -qsw "$name" /run/active-caddy && grep -qx "$name" /run/reachable ;;
    *) grep -qsw "$name" /run/active-caddy && [ -e /run/active-kono ] && [ ! -e /run/no-way-back ] ;;
    esac`,
  getent: `grep -w "$2" /run/names`,
  ip: `echo '2: eth0    inet 192.0.2.1/24 scope global eth0'`,
  journalctl: `echo 'The last line of the log.'`,
  sleep: "",
  ss: `cat "/run/port-\${2##*:}" 2>/dev/null || true`,
};

/** Only these real programs are on the PATH, so that no real Caddy or Tailscale is found. */
const BASICS = `awk cat cp date dirname grep id install mkdir mktemp mv paste readlink rm sed seq
  sync tail tar timeout touch tr`.split(/\s+/);
const basics = spawnSync("sh", ["-c", `readlink -f $(which ${BASICS.join(" ")})`], {
  encoding: "utf8",
})
  .stdout.trim()
  .split("\n");

export const script = (body) => `#!/bin/sh\n${body}\n`;

/** Kono is installed in `prefix`. `files` are laid over the rest, by their path. */
export function pretendMachine(files = {}, prefix = "/usr/local") {
  const root = temporaryFolder();
  function write(path, text) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
  for (const folder of OWN_FOLDERS) mkdirSync(join(root, folder), { recursive: true });
  for (const [name, body] of Object.entries(STAND_INS)) write(`/run/bin/${name}`, script(body));
  BASICS.forEach((name, i) => write(`/run/bin/${name}`, script(`exec ${basics[i]} "$@"`)));
  write("/run/caddy", script("! grep -q mistake /etc/caddy/Caddyfile"));
  write("/run/systemd/system/.keep", "");
  write("/run/names", "192.0.2.1 example.org\n192.0.2.1 new.example\n198.51.100.7 far.example\n");
  write("/run/reachable", "example.org\nnew.example\n");
  write("/etc/ssl/certs/ca-certificates.crt", "");
  write(`${prefix}/lib/systemd/system/kono.service`, "");
  cpSync(join(ROOT, "packaging/kono-setup"), join(root, prefix, "bin/kono-setup"));
  cpSync(join(BIN, "kono-server"), join(root, prefix, "bin/kono-server"));
  for (const [path, text] of Object.entries(files)) write(path, text);

  const mounts = OWN_FOLDERS.map((folder) => `mount -n --bind "$0/${folder}" /${folder}`);
  const enter = `${mounts.join(" && ")} && PATH=${prefix}/bin:/run/bin HOME=/run/home exec "$@"`;
  return {
    root,
    write,
    read: (path) => readFileSync(join(root, path), "utf8"),
    has: (path) => existsSync(join(root, path)),
    run: (...command) =>
      start([...ISOLATE, "sh", "-c", enter, root, ...command], {
        env: { XDG_DATA_HOME: "" },
      }).finish(),
    /** Kono's and Caddy's settings, and what each service is running with. */
    state() {
      const paths = readdirSync(root, { recursive: true }).filter((path) =>
        /^(etc\/(kono|caddy\/)|run\/(active|enabled))/.test(path),
      );
      return Object.fromEntries(
        paths.map((path) => [path, readFileSync(join(root, path), "utf8")]),
      );
    },
  };
}
