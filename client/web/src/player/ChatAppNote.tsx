// Shown only in a chat app's built-in browser, whose games the player's own browser does not know.
import { href } from "../app/router";
import { t } from "../text";
import { chatApp } from "./browser";

/** `beforePlaying`: there is nothing to carry over yet, so the app's own menu is enough. */
export function ChatAppNote({ beforePlaying = false }: { beforePlaying?: boolean }) {
  if (!chatApp) return null;
  return (
    <p class="problem mild">
      {t().inChatApp}{" "}
      {beforePlaying ? t().openFromMenu : <a href={href("me")}>{t().carryOnElsewhere}</a>}
    </p>
  );
}
