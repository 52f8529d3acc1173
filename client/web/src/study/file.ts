// Opens a file of records. One that holds several games gives a list to pick from.
import { readRecord, type Answer } from "../net/api";
import type { Variant } from "../net/protocol";
import { t } from "../text";
import { studyOf, type Study } from "./line";
import { words } from "./words";

/** The size up to which the console and `kono-engine` read a file too. */
const FILE_BYTES = 64 * 2 ** 20;
/** In Kono's download, each record ends with its score and the next begins with a tag. */
const BETWEEN_RECORDS = /(?<=(?:1-0|0-1|1\/2-1\/2|\*)[ \t\r]*\n)\s*(?=\[)/;

export interface ListedRecord {
  label: string;
  open: () => Promise<Opened>;
}

export type Opened = Answer<Study | ListedRecord[]>;

function tagIn(record: string, name: string): string | undefined {
  const quoted = new RegExp(`^\\[${name} "(.*)"\\]`, "m").exec(record)?.[1];
  return quoted?.replace(/\\(.)/g, "$1");
}

function describe(record: string): string {
  const names = [tagIn(record, "Black"), tagIn(record, "White")].filter(Boolean).join(t().versus);
  return [names, tagIn(record, "Date"), tagIn(record, "Result")].filter(Boolean).join(" · ");
}

/** Nothing for bytes that are not UTF-8, since the server's refusal says how to mend those. */
async function recordsIn(file: Blob): Promise<string[]> {
  if (file.size > FILE_BYTES) return [];
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    return text.split(BETWEEN_RECORDS);
  } catch {
    return [];
  }
}

/** `variant` is for a record that names none. */
export async function openFile(file: Blob, variant: Variant): Promise<Opened> {
  async function open(number?: number): Promise<Answer<Study>> {
    const { value, failure } = await readRecord(file, variant, number);
    return failure ? { failure } : { value: studyOf(value) };
  }

  // A download may be larger than the server takes, so it is cut here and one record is sent.
  const records = await recordsIn(file);
  if (records.length > 1) {
    const value = records.map((record, index) => ({
      label: `${index + 1}. ${describe(record)}`,
      open: () => openFile(new Blob([record]), variant),
    }));
    return { value };
  }

  // The server also tells apart games that were typed with no tags.
  const whole = await open();
  if (whole.failure?.cause !== "several_games") return whole;
  const value = Array.from({ length: Number(whole.failure.values?.[0]) }, (_, index) => ({
    label: words().gameNumber(index + 1),
    open: () => open(index + 1),
  }));
  return { value };
}
