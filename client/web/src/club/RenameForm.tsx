// Gives a club or one of its members a new name.
import { useState } from "preact/hooks";
import { clip, NAME_CODE_POINTS } from "../net/limits";
import type { ClubManageRequest } from "../net/protocol";
import { Form } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import { useRequest } from "./requests";
import { words } from "./words";

interface Props {
  label: string;
  name: string;
  /** It is sent with the name that was typed. */
  request: ClubManageRequest;
  onDone: () => void;
}

export function RenameForm({ label, request, onDone, ...present }: Props) {
  const [name, setName] = useState(present.name);
  const { submit, busy, failure } = useRequest(onDone);
  return (
    <>
      <Form class="inline-field" onSubmit={() => submit({ ...request, name })}>
        <input
          aria-label={label}
          required
          value={name}
          onInput={(event) => setName(clip(event.currentTarget.value, NAME_CODE_POINTS))}
        />
        <button class="button" aria-disabled={busy}>
          {words().rename}
        </button>
      </Form>
      <Problem failure={failure} />
    </>
  );
}
