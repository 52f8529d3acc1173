// A player in the list, and what the host can do for or about them.
import { useState } from "preact/hooks";
import { href } from "../app/router";
import { notify } from "../app/Toast";
import { clip, NAME_CODE_POINTS } from "../net/limits";
import type { HostLink, HostPlayer } from "../net/protocol";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import { LinkDialog } from "../ui/Share";
import { post, remove, useAction } from "./api";
import { DeleteButton } from "./DeleteButton";
import { listPath, Summary } from "./List";
import { dateOf, words } from "./words";

function PlayerDialog({ player, onClose }: { player: HostPlayer; onClose: () => void }) {
  const [name, setName] = useState(player.name);
  const [made, setMade] = useState<HostLink>();
  const { run, failure } = useAction();
  const route = `players/${player.id}`;
  const shown = player.name || words().unnamed;
  const rename = () => post(`${route}/name`, { name });

  return (
    <Dialog title={shown} onClose={onClose}>
      <Form class="inline-field" onSubmit={() => run(rename, () => notify(words().renamed))}>
        <input
          aria-label={words().name}
          required
          value={name}
          onInput={(event) => setName(clip(event.currentTarget.value, NAME_CODE_POINTS))}
        />
        <button class="button">{words().rename}</button>
      </Form>
      <Problem failure={failure} />
      <button class="button" onClick={() => run(() => post<HostLink>(`${route}/link`), setMade)}>
        {words().linkBack}
      </button>
      <DeleteButton
        label={words().deletePlayer}
        question={words().deleteNamed(shown)}
        consequence={words().deletePlayerDetail}
        action={() => remove(route)}
        onDone={onClose}
      />
      {made && (
        <LinkDialog
          title={words().linkBack}
          note={words().linkBackDetail(shown)}
          link={made.link}
          onClose={() => setMade(undefined)}
        />
      )}
    </Dialog>
  );
}

export function PlayerRow({ player }: { player: HostPlayer }) {
  const [managing, setManaging] = useState(false);
  return (
    <>
      <Summary
        title={player.name || words().unnamed}
        tag={player.online && t().online}
        details={[player.id, dateOf(player.created_at), words().devices(player.devices)]}
      />
      <a class="button" href={href(listPath("games", player.id))}>
        {words().tabs.games}
      </a>
      <button class="button" onClick={() => setManaging(true)}>
        {words().manage}
      </button>
      {managing && <PlayerDialog player={player} onClose={() => setManaging(false)} />}
    </>
  );
}
