// The browser tab's title and icon.
import { useEffect } from "preact/hooks";
import { waitingElsewhere } from "../player/games";
import { href } from "./router";

/** It counts the other games that wait. For those and `ourTurn`, the icon changes too. */
export function useTabTitle(title: string, ourTurn = false): void {
  const waiting = waitingElsewhere.value.length;
  const urgent = ourTurn || waiting > 0;

  useEffect(() => {
    document.title = `${waiting > 0 ? `(${waiting}) ` : ""}${title} · Kono`;
  }, [title, waiting]);

  useEffect(() => {
    const icon = document.querySelector("link[rel=icon]");
    icon?.setAttribute("href", href(urgent ? "icon-turn.svg" : "icon.svg"));
  }, [urgent]);
}
