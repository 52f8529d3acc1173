// Drives a program in a real terminal: a tmux server of its own, with one window.
import { execFile, execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

import { BIN, temporaryFolder } from "../support/server.mjs";
import { poll } from "../support/wait.mjs";

const sockets = new Set();
process.prependListener("exit", () => {
  for (const socket of sockets) execFileSync("tmux", ["-S", socket, "kill-server"]);
});

/**
 * Runs `command`, a list of words, with the programs of $KONO_BIN on its PATH and a home folder of its own.
 * The window stays when the command ends, so that its last screen can be read.
 */
export async function openTerminal(command, { columns = 80, rows = 24, env = {}, home = temporaryFolder() } = {}) {
  const folder = temporaryFolder();
  const socket = join(folder, "socket");
  const settings = join(folder, "tmux.conf");
  writeFileSync(settings, "set -g status off\nset -g remain-on-exit on\nset -s escape-time 0\n");

  const tmux = async (...args) => (await promisify(execFile)("tmux", ["-u", "-S", socket, ...args])).stdout;
  const variables = { PATH: `${BIN}:${process.env.PATH}`, HOME: home, TERM: "tmux-256color", LANG: "C.UTF-8", ...env };
  const launch = ["env", "-i", ...Object.entries(variables).map((pair) => pair.join("=")), ...command];
  await tmux("-f", settings, "new-session", "-d", "-x", `${columns}`, "-y", `${rows}`, "-c", home, ...launch);
  sockets.add(socket);

  const terminal = {
    home,
    /** The screen as plain text. */
    text: () => tmux("capture-pane", "-p"),
    /** The screen with its colours, as SGR escape codes. */
    ansi: () => tmux("capture-pane", "-p", "-e", "-N"),
    /** One of tmux's facts about the window, such as "alternate_on". */
    fact: async (name) => (await tmux("display-message", "-p", `#{${name}}`)).trim(),
    /** Keys by tmux's names: "Enter", "Up", "C-c". */
    press: (...keys) => tmux("send-keys", ...keys),
    type: (text) => tmux("send-keys", "-H", ...[...Buffer.from(text)].map((byte) => byte.toString(16))),
    enter: (text) => terminal.type(`${text}\r`),
    /** As a terminal pastes: between marks if the program asked for them, and with a return for each line break. */
    async paste(text) {
      await tmux("set-buffer", "--", text);
      return tmux("paste-buffer", "-p");
    },
    /** Cells are `[column, row]`, counted from 0. The events are encoded as the program asked. */
    async drag([x, y], [toX, toY]) {
      if ((await terminal.fact("mouse_sgr_flag")) === "1") {
        return terminal.type(`\x1b[<0;${x + 1};${y + 1}M\x1b[<0;${toX + 1};${toY + 1}m`);
      }
      const event = (...numbers) => `\x1b[M${String.fromCharCode(...numbers.map((number) => number + 32))}`;
      return terminal.type(event(0, x + 1, y + 1) + event(3, toX + 1, toY + 1));
    },
    click: (cell) => terminal.drag(cell, cell),
    resize: (newColumns, newRows) => tmux("resize-window", "-x", `${newColumns}`, "-y", `${newRows}`),

    /** Waits until the screen matches a pattern, and gives the match; or until a function of it is truthy. */
    async shows(wanted) {
      let screen;
      const check = async () => {
        screen = await terminal.text();
        return typeof wanted === "function" ? wanted(screen) : wanted.exec(screen);
      };
      return poll(check, () => `${wanted} on this screen:\n${screen}`);
    },

    async close() {
      if (sockets.delete(socket)) await tmux("kill-server");
    },
  };
  return terminal;
}
