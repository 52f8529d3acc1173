// Reads links and codes as people pass them on, with whatever a chat app or a keyboard added.

/** The keys of the standard Korean keyboard that type each letter, by a block's first code point. */
const VOWEL_KEYS = "k o i o j p u p h hk ho hl y n nj np nl b m ml l";
const HANGUL_BLOCKS = {
  0x1100: "r r s e e f a q q t t d w w c z x v g", // Consonants that start a syllable
  0x1161: VOWEL_KEYS,
  0x11a8: "r r rt s sw sg e f fr fa fq ft fx fv fg a q qt t t d w c z x v g", // Those that end one
  0x3131: `r r rt s sw sg e e f fr fa fq ft fx fv fg a q q qt t t d w w c z x v g ${VOWEL_KEYS}`, // Alone
};

const HANGUL_KEYS = new Map(
  Object.entries(HANGUL_BLOCKS).flatMap(([first, keys]) =>
    keys.split(" ").map((key, index) => [String.fromCodePoint(Number(first) + index), key]),
  ),
);

const DEVICE_CODE_LENGTH = 8;
const CLUB_CODE_LENGTH = 12;

// These two take the last match, since a server's path prefix may look like a link too.
const PLACE_LINK = /.*\/([rgc]\/[a-z0-9]\S*)/is;
const SCREEN_LINK = /.*[^/]\/((?:analysis|games|host|learn|link|me|puzzles|rules)\b(?:[?#]\S*)?)/s;
const SSH_COMMAND = /\bssh .*?(\w+)@/;

interface Place {
  room?: string;
  game?: string;
  club?: string;
  projector?: boolean;
}

/** The room, game or club that a path names. What follows the code or ID is ignored. */
export function readPath(path: string): Place {
  const [, kind = "", id = "", screen] = /^([rgc])\/([a-z0-9]+)(\/screen)?/i.exec(path) ?? [];
  const code = id.toUpperCase();
  const places: Partial<Record<string, Place>> = {
    r: { room: code },
    g: { game: id },
    c: { club: code, projector: screen !== undefined },
  };
  return places[kind.toLowerCase()] ?? {};
}

export function seatTokenIn(fragment: URLSearchParams): string | undefined {
  return /^[a-z0-9]+/i.exec(fragment.get("token") ?? "")?.[0];
}

export function asksToWatch(query: URLSearchParams): boolean {
  return [...query.keys()].some((key) => /^watch(?![a-z])/.test(key));
}

/** The letters and digits of a typed code. */
export function readCode(text: string): string {
  // Beside Latin letters, Hangul is a particle. Without them, it was typed in Hangul mode.
  const keys = /[a-z]/i.test(text)
    ? text
    : text.normalize("NFD").replace(/./gs, (letter) => HANGUL_KEYS.get(letter) ?? letter);
  return keys.normalize("NFKC").replace(/[^a-z0-9]/gi, "");
}

/** Where the text of the code box leads: it holds a link, or a code. Null if it holds neither. */
export function pathFor(text: string): string | null {
  const link = PLACE_LINK.exec(text)?.[1] ?? SCREEN_LINK.exec(text)?.[1];
  if (link) return link;
  const code = readCode(SSH_COMMAND.exec(text)?.[1] ?? text).toUpperCase();
  if (!code) return null;
  if (code.length === DEVICE_CODE_LENGTH) return `link#code=${code}`;
  return `${code.length === CLUB_CODE_LENGTH ? "c" : "r"}/${code}`;
}
