// What Linux knows about a running process.
import { readdirSync, readFileSync } from "node:fs";

const field = (text, name) => Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(text)[1]);

function sumOverThreads(pid, file, read) {
  const threads = readdirSync(`/proc/${pid}/task`);
  return threads.reduce(
    (sum, id) => sum + read(readFileSync(`/proc/${pid}/task/${id}/${file}`, "utf8")),
    0,
  );
}

export const cpuMicroseconds = (pid) => sumOverThreads(pid, "schedstat", parseInt) / 1000;

export const wakeUps = (pid) =>
  sumOverThreads(pid, "status", (text) => field(text, "voluntary_ctxt_switches"));

/** Resident now, or with "VmHWM", at the peak so far. */
export const memoryMib = (pid, kind = "VmRSS") =>
  field(readFileSync(`/proc/${pid}/status`, "utf8"), kind) / 1024;

/** Resident, with each page divided between the processes that share it. */
export const proportionalMib = (pid) =>
  field(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"), "Pss") / 1024;

export const descriptors = (pid) => readdirSync(`/proc/${pid}/fd`).length;
