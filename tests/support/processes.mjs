// Processes that a program under test has started, as Linux lists them.
import { readdirSync, readFileSync } from "node:fs";

/** Nothing for a process that has ended, even if nobody has yet collected it. */
function parentOf(pid) {
  try {
    const [state, parent] = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ").at(-1).split(" ");
    return state === "Z" ? undefined : Number(parent);
  } catch {
    return undefined;
  }
}

export const isRunning = (pid) => parentOf(pid) !== undefined;

/** Children first, then theirs. */
export function descendantsOf(ancestor) {
  const pids = readdirSync("/proc").map(Number).filter(Boolean);
  const parents = new Map(pids.map((pid) => [pid, parentOf(pid)]));
  const family = [ancestor];
  for (const member of family) family.push(...pids.filter((pid) => parents.get(pid) === member));
  return family.slice(1);
}
