// A study as an address, and the ways to open one: from an address, a link, a record or a position.
import { readPath } from "../app/links";
import { root, type Address } from "../app/router";
import { oneOf } from "../app/storage";
import { SIDES, START } from "../board/notation";
import { positionQuery, readPosition, readRecord, request, type Answer } from "../net/api";
import type { GameRecord, Variant } from "../net/protocol";
import { wholeNumber } from "./address";
import { openFile, type Opened } from "./file";
import { lineFrom, studyOf, type Line, type Study } from "./line";

const SCORES = { black: "1-0", white: "0-1" };
/** Fields of the fragment that are tags of the game's record. */
const TAGS = ["black", "white", "result", "termination"] as const;

const movesField = ({ moves }: Line) => moves.join(".");

/** All but the start goes in the fragment, where its length is of no concern to a proxy. */
export function pathOf({ game, names, result, sideLine, bottom }: Study): string {
  const isScored = result && result.reason !== "aborted";
  const fields = {
    ...names,
    result: isScored ? (result.winner ? SCORES[result.winner] : "1/2-1/2") : undefined,
    termination: result?.reason,
    bottom: bottom === "white" ? bottom : undefined,
    ...(sideLine && {
      "side-position": sideLine.start,
      "side-variant": sideLine.variant,
      "side-moves": movesField(sideLine),
      "side-ply": String(sideLine.ply),
    }),
    ...(game.moves.length > 0 && { moves: movesField(game), ply: String(game.ply) }),
  };
  const fragment = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) if (value) fragment.set(name, value);
  return `analysis?${positionQuery(game.start, game.variant)}#${fragment}`.replace(/#$/, "");
}

function opened({ value, failure }: Answer<GameRecord>, ply?: number): Answer<Study> {
  return failure ? { failure } : { value: studyOf(value, ply) };
}

async function openPosition(text: string, variant: Variant): Promise<Answer<Study>> {
  const { value: report, failure } = await readPosition(text, variant);
  return failure ? { failure } : { value: { game: lineFrom(report.position, variant) } };
}

function tag(name: string, value: string | null): string {
  return value ? `[${name} "${value.replace(/["\\]/g, "\\$&").replace(/\s/g, " ")}"]\n` : "";
}

/** Anyone can write an address, so the server checks the position, the moves and the tags. */
async function openFields(field: (name: string) => string | null): Promise<Answer<Study>> {
  const variant = field("variant")?.startsWith("classic") ? "classic" : "standard";
  const opening = await openPosition(field("position") ?? START, variant);
  const tags = TAGS.map((name) => tag(name, field(name))).join("");
  const moves = field("moves")?.replaceAll(".", " ") ?? "";
  if (opening.failure || !(tags || moves)) return opening;
  const record = new Blob([tag("position", opening.value.game.start), tags, moves]);
  return opened(await readRecord(record, variant), wholeNumber(field("ply")));
}

export async function openAddress(at: Pick<Address, "query" | "fragment">): Promise<Answer<Study>> {
  const { query, fragment } = at;
  const [main, side] = await Promise.all([
    openFields((name) => query.get(name) ?? fragment.get(name)),
    fragment.has("side-position") ? openFields((name) => fragment.get(`side-${name}`)) : undefined,
  ]);
  if (main.failure) return main;
  if (side?.failure) return side;
  const bottom = oneOf(SIDES, fragment.get("bottom"), "black");
  return { value: { ...main.value, sideLine: side?.value.game, bottom } };
}

/** `path` is that of a review or of an analysis, from the app's root. */
async function openLink(path: string): Promise<Answer<Study>> {
  const { searchParams: query, hash } = new URL(path, root);
  const fragment = new URLSearchParams(hash.slice(1));
  const { game } = readPath(path);
  if (!game) return openAddress({ query, fragment });
  return opened(await request(`games/${game}`), wholeNumber(fragment.get("ply")));
}

/** Apart from a link in it, text with a tag or a point's name is a record, and any other a position. */
export function openText(text: string, variant: Variant): Promise<Opened> {
  const words = text.split(/\s+/);
  const link = words.find((word) => word.includes("/g/") || word.includes("/analysis"));
  const isRecord = words.some((word) => word !== link && /\[|[a-e][1-5]/i.test(word));
  if (isRecord) return openFile(new Blob([text]), variant);
  // The last match, since a server's path prefix may look like a link too.
  const path = link && /^.*\/((?:g\/|analysis).*)/.exec(link)?.[1];
  return path ? openLink(path) : openPosition(text.trim(), variant);
}
