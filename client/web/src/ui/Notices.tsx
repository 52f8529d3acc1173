// What a screen shows when it has nothing else to show yet, or at all.
import type { ComponentChildren } from "preact";
import { href } from "../app/router";
import { useTabTitle } from "../app/tab";
import { NewGameButton } from "../home/NewGame";
import type { Failure } from "../net/api";
import { isTransient } from "../net/queries";
import { explain, t } from "../text";
import { Problem } from "./Problem";

export function Loading({ failure }: { failure?: Failure }) {
  if (failure && !isTransient(failure)) {
    return <DeadEnd title={t().cannotShow} detail={explain(failure)} />;
  }
  return (
    <div class="sheet loading">
      <h1>{t().loading}</h1>
      <Problem failure={failure} />
    </div>
  );
}

interface DeadEndProps {
  title: string;
  detail: string;
  /** The main button, if it is not "New game". */
  children?: ComponentChildren;
}

export function DeadEnd({ title, detail, children }: DeadEndProps) {
  useTabTitle(title);
  return (
    <div class="card sheet">
      <h1>{title}</h1>
      <p class="muted">{detail}</p>
      <div class="buttons">
        <a class="button" href={href("")}>
          {t().home}
        </a>
        {children ?? (
          <NewGameButton class="button primary" against="friend">
            {t().newGame}
          </NewGameButton>
        )}
      </div>
    </div>
  );
}
