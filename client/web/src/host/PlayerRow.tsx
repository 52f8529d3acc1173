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
import { dateOf, w } from "./words";

function PlayerDialog({ player, onClose }: { player: HostPlayer; onClose: () => void }) {
  const [name, setName] = useState(player.name);
  const [made, setMade] = useState<HostLink>();
  const { run, failure } = useAction();
  const route = `players/${player.id}`;
  const shown = player.name || w().unnamed;
  const rename = () => post(`${route}/name`, { name });

  return (
    <Dialog title={shown} onClose={onClose}>
      <Form class="inline-field" onSubmit={() => run(rename, () => notify(w().renamed))}>
        <input
          aria-label={w().name}
          required
          value={name}
          onInput={(event) => setName(clip(event.currentTarget.value, NAME_CODE_POINTS))}
        />
        <button class="button">{w().rename}</button>
      </Form>
      <Problem failure={failure} />
      <button class="button" onClick={() => run(() => post<HostLink>(`${route}/link`), setMade)}>
        {w().linkBack}
      </button>
      <DeleteButton
        label={w().deletePlayer}
        question={w().deleteNamed(shown)}
        consequence={w().deletePlayerDetail}
        action={() => remove(route)}
        onDone={onClose}
      />
      {made && (
        <LinkDialog
          title={w().linkBack}
          note={w().linkBackDetail(shown)}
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
        title={player.name || w().unnamed}
        tag={player.online && t().online}
        details={[player.id, dateOf(player.created_at), w().devices(player.devices)]}
      />
      <a class="button" href={href(listPath("games", player.id))}>
        {w().tabs.games}
      </a>
      <button class="button" onClick={() => setManaging(true)}>
        {w().manage}
      </button>
      {managing && <PlayerDialog player={player} onClose={() => setManaging(false)} />}
    </>
  );
}
