// Leads a returning player to the way back that fits them: a device, a club, an opponent or the host.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { href } from "../app/router";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Tool, ToolLink } from "../ui/Icon";
import { words } from "./words";

interface Props {
  /** The screen shows a game in which the opponent may be able to make a new link to the seat. */
  atLiveGame?: boolean;
  /** The way back that this screen has of its own, as a club's page does. */
  children?: ComponentChildren;
  onClose: () => void;
}

export function WayBack({ atLiveGame, children, onClose }: Props) {
  const [isLost, setLost] = useState(false);
  const { question, haveIt, lostIt, byOpponent, byClub, byHost } = words().wayBack;
  return (
    <Dialog key={isLost} title={t().beenHere} onClose={onClose}>
      {isLost ? (
        <>
          {atLiveGame && <p>{byOpponent}</p>}
          {children ?? <p>{byClub}</p>}
          <p>{byHost}</p>
        </>
      ) : (
        <>
          <p>{question}</p>
          <div class="menu">
            <ToolLink icon="link" label={haveIt} href={href("link")} />
            <Tool icon="close" label={lostIt} onClick={() => setLost(true)} />
          </div>
        </>
      )}
    </Dialog>
  );
}
