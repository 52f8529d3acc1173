// /c/new: making a club.
import { useState } from "preact/hooks";
import { newKey } from "../app/storage";
import { useTabTitle } from "../app/tab";
import { clip, NAME_CODE_POINTS } from "../net/limits";
import { pending, post } from "../outbox/outbox";
import { takeName } from "../player/name";
import { t } from "../text";
import { Form, NameField } from "../ui/Fields";
import { words } from "./words";

export function NewClub() {
  const [name, setName] = useState("");
  // The outbox opens the club once the server has made it.
  const busy = pending.value.some(({ request }) => request.type === "club_create");
  useTabTitle(t().startClub);

  function create() {
    if (busy) return;
    takeName();
    post({ id: newKey(), request: { type: "club_create", name } });
  }

  return (
    <Form class="card sheet" onSubmit={create}>
      <h1>{t().startClub}</h1>
      <p class="muted">{words().whatAClubIs}</p>
      <label class="field">
        <span>{words().clubName}</span>
        <input
          required
          autocomplete="off"
          value={name}
          onInput={(event) => setName(clip(event.currentTarget.value, NAME_CODE_POINTS))}
        />
      </label>
      <NameField />
      <button class="button primary" aria-disabled={busy}>
        {words().createClub}
      </button>
    </Form>
  );
}
