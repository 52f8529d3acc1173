// /c/new: making a club.
import { useState } from "preact/hooks";
import { navigate } from "../app/router";
import { useTabTitle } from "../app/tab";
import { clip, NAME_CODE_POINTS } from "../net/limits";
import { takeName } from "../player/name";
import { t } from "../text";
import { Form, NameField } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import { useRequest } from "./requests";
import { words } from "./words";

export function NewClub() {
  const [name, setName] = useState("");
  const { submit, busy, failure } = useRequest<"club">(({ club }) => navigate(`c/${club}`));
  useTabTitle(t().startClub);

  function create() {
    takeName();
    submit({ type: "club_create", name });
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
      <Problem failure={failure} />
      <button class="button primary" aria-disabled={busy}>
        {words().createClub}
      </button>
    </Form>
  );
}
