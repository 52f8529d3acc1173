// What can be done to a club as a whole: by any member, and by an organiser.
import { useState } from "preact/hooks";
import { href } from "../app/router";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { IconButton, Tool, ToolLink } from "../ui/Icon";
import type { ClubProps } from "./live-club";
import { RenameForm } from "./RenameForm";
import { ConfirmRequest, manage, tell } from "./requests";
import { words } from "./words";

export function ClubMenu({ club, info }: ClubProps) {
  const [open, show] = useState<"menu" | "rename" | "replace" | "delete" | "leave" | null>(null);
  const close = () => show(null);
  const w = words();
  const self = club.self.value;
  const others = info.members.filter(({ player }) => player !== self?.player);
  const heir = self?.organiser && !others.some(({ organiser }) => organiser) && others[0];

  function switchChat() {
    close();
    tell(manage(club, { action: info.chat_off ? "chat_on" : "chat_off" }));
  }

  return (
    <>
      <IconButton icon="more" label={t().more} onClick={() => show("menu")} />
      {open === "menu" && (
        <Dialog title={w.thisClub} onClose={close}>
          <div class="menu">
            <ToolLink icon="screen" label={w.projector} href={href(`c/${info.club}/screen`)} />
            {others.length > 0 && (
              <Tool icon="previous" label={w.leave} onClick={() => show("leave")} />
            )}
            {self?.organiser && (
              <>
                <Tool icon="edit" label={w.renameClub} onClick={() => show("rename")} />
                <Tool
                  icon="chat"
                  label={info.chat_off ? w.turnChatOn : w.turnChatOff}
                  onClick={switchChat}
                />
                <Tool icon="link" label={w.replaceLink} onClick={() => show("replace")} />
                <Tool icon="close" label={w.deleteClub} onClick={() => show("delete")} />
              </>
            )}
          </div>
        </Dialog>
      )}
      {open === "rename" && (
        <Dialog title={w.renameClub} onClose={close}>
          <RenameForm
            label={w.clubName}
            name={info.name}
            request={manage(club, { action: "rename_club" })}
            onDone={close}
          />
        </Dialog>
      )}
      {open === "leave" && (
        <ConfirmRequest
          title={w.leaveQuestion(info.name)}
          yes={w.leave}
          request={{ type: "club_leave", club: info.club }}
          onClose={close}
        >
          {w.leaveDetail} {heir && w.roleGoesTo(heir.name)}
        </ConfirmRequest>
      )}
      {open === "replace" && (
        <ConfirmRequest
          title={w.replaceLinkQuestion}
          yes={w.replaceLink}
          request={manage(club, { action: "replace_link" })}
          onClose={close}
        >
          {w.replaceLinkDetail}
        </ConfirmRequest>
      )}
      {open === "delete" && (
        <ConfirmRequest
          title={w.deleteClubQuestion(info.name)}
          yes={w.deleteClub}
          request={manage(club, { action: "delete_club" })}
          onClose={close}
        >
          {w.deleteClubDetail}
        </ConfirmRequest>
      )}
    </>
  );
}
