// What a player has chosen for this browser.
import { computed, effect, signal, type ReadonlySignal } from "@preact/signals";
import { isRecord, oneOf, stored } from "./storage";

export const LANGUAGES = ["en", "ko"] as const;
export const THEMES = ["auto", "light", "dark"] as const;

interface Settings {
  name: string;
  /** Null follows the browser. */
  language: (typeof LANGUAGES)[number] | null;
  theme: (typeof THEMES)[number];
  sound: boolean;
  warnOfRisk: boolean;
}

export const settings = stored<Settings>("settings", (raw) => {
  const saved = isRecord(raw) ? raw : {};
  return {
    name: typeof saved.name === "string" ? saved.name : "",
    language: oneOf(LANGUAGES, saved.language, null),
    theme: oneOf(THEMES, saved.theme, "auto"),
    sound: saved.sound !== false,
    warnOfRisk: saved.warnOfRisk !== false,
  };
});

export function changeSettings(change: Partial<Settings>): void {
  settings.update((current) => ({ ...current, ...change }));
}

function matching(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => (matches.value = media.matches));
  return matches;
}

const prefersDark = matching("(prefers-color-scheme: dark)");

/** True when there is no room for the chat beside the board. */
export const smallScreen = matching(
  "(max-width: 759px), (max-height: 599px), (max-width: 1023px) and (orientation: portrait)",
);

const browserLanguage = navigator.languages
  .map((tag) => oneOf(LANGUAGES, tag.split("-")[0], null))
  .find((known) => known !== null);

export const language = computed(() => settings.value.language ?? browserLanguage ?? "en");

export function applySettings(): void {
  effect(() => {
    const { theme } = settings.value;
    const system = prefersDark.value ? "dark" : "light";
    document.documentElement.dataset.theme = theme === "auto" ? system : theme;
    document.documentElement.lang = language.value;
  });
}
