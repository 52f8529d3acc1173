// Brings a position, a record or a link to the analysis board, pasted or from a file.
import { useState } from "preact/hooks";
import { START } from "../board/notation";
import type { Answer, Failure } from "../net/api";
import type { Variant } from "../net/protocol";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import type { Study } from "./line";
import { openRecord, openText } from "./open";
import { words } from "./words";

interface Props {
  variant: Variant;
  onOpen: (study: Study) => void;
  onClose: () => void;
}

export function OpenDialog({ variant, onOpen, onClose }: Props) {
  const [text, setText] = useState("");
  const [failure, setFailure] = useState<Failure>();

  async function open(reading: Promise<Answer<Study>>) {
    const answer = await reading;
    if (answer.failure) setFailure(answer.failure);
    else onOpen(answer.value);
  }

  return (
    <Dialog title={words().openTitle} onClose={onClose}>
      <Form class="stack" onSubmit={() => void open(openText(text, variant))}>
        <label class="field">
          <span>{words().pasteHere}</span>
          <textarea
            rows={5}
            required
            autofocus
            spellcheck={false}
            autocapitalize="none"
            placeholder={START}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <Problem failure={failure} />
        <div class="buttons">
          <label class="button file">
            {words().chooseFile}
            <input
              type="file"
              onChange={({ currentTarget: input }) => {
                const file = input.files?.[0];
                if (file) void open(openRecord(file, variant));
                input.value = ""; // So that the same file, once mended, can be chosen again.
              }}
            />
          </label>
          <button class="button primary">{t().open}</button>
        </div>
      </Form>
    </Dialog>
  );
}
