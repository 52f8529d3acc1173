// What can be done about another member: a challenge, and an organiser's tools.
import { useState } from "preact/hooks";
import { useCreateRoom } from "../home/create";
import { lastChoices, Terms, termsRequest } from "../home/Terms";
import type { ClubMember } from "../net/protocol";
import { takeName } from "../player/name";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Fields";
import { Tool } from "../ui/Icon";
import { Problem } from "../ui/Problem";
import type { LiveClub } from "./live-club";
import { RenameForm } from "./RenameForm";
import { ConfirmRequest, manage } from "./requests";
import { words } from "./words";

interface Props {
  club: LiveClub;
  member: ClubMember;
  onClose: () => void;
}

type View = "challenge" | "manage" | "promote" | "remove";

function Challenge({ club, member, onClose, show }: Props & { show: (view: View) => void }) {
  const { create, cancel, busy, failure } = useCreateRoom();
  const [choices, setChoices] = useState(lastChoices.value);

  function submit() {
    lastChoices.update(() => choices);
    const challenge = { club: club.code, opponent: member.player };
    create({ request: { name: takeName(), ...termsRequest(choices), ...challenge } });
  }

  return (
    <Dialog title={words().challenge(member.name)} onClose={onClose}>
      {club.self.value?.organiser && (
        <button class="text-button" onClick={() => show("manage")}>
          {words().manageMember}
        </button>
      )}
      <Form class="stack" onSubmit={submit} onChange={cancel}>
        {!member.online && <p class="muted">{words().awayNote}</p>}
        <Terms choices={choices} onChange={setChoices} />
        <div class="stack dialog-action">
          <Problem failure={failure} />
          <button class="button primary" autofocus aria-disabled={busy}>
            {words().sendChallenge}
          </button>
        </div>
      </Form>
    </Dialog>
  );
}

function Manage({ club, member, onClose, show }: Props & { show: (view: View) => void }) {
  const request = manage(club, { action: "rename_member", player: member.player });
  return (
    <Dialog title={member.name} onClose={onClose}>
      <RenameForm
        label={words().nameInClub}
        name={member.name}
        request={request}
        onDone={onClose}
      />
      <div class="menu">
        {!member.organiser && (
          <Tool icon="friend" label={words().makeOrganiser} onClick={() => show("promote")} />
        )}
        <Tool icon="close" label={words().remove} onClick={() => show("remove")} />
      </div>
    </Dialog>
  );
}

export function MemberDialog(props: Props) {
  const [view, show] = useState<View>("challenge");
  const { club, member, onClose } = props;
  const { player, name } = member;
  if (view === "challenge") return <Challenge {...props} show={show} />;
  if (view === "manage") return <Manage {...props} show={show} />;
  const w = words();
  return view === "promote" ? (
    <ConfirmRequest
      title={w.makeOrganiserQuestion(name)}
      yes={w.makeOrganiser}
      request={manage(club, { action: "make_organiser", player })}
      onClose={onClose}
    >
      {w.makeOrganiserDetail}
    </ConfirmRequest>
  ) : (
    <ConfirmRequest
      title={w.removeQuestion(name)}
      yes={w.remove}
      request={manage(club, { action: "remove_member", player })}
      onClose={onClose}
    >
      {w.removeDetail}
    </ConfirmRequest>
  );
}
