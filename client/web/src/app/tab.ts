// The browser tab's title and icon.
import { useEffect } from "preact/hooks";
import { href } from "./router";

/** With `urgent`, the icon changes too, to be seen among many tabs. */
export function useTabTitle(title: string, urgent = false): void {
  useEffect(() => {
    document.title = `${title} · Kono`;
  }, [title]);

  useEffect(() => {
    const icon = document.querySelector("link[rel=icon]");
    icon?.setAttribute("href", href(urgent ? "icon-turn.svg" : "icon.svg"));
  }, [urgent]);
}
