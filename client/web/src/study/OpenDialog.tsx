// Brings a position or a record to the analysis board, pasted or from a file.
import { useState } from "preact/hooks";
import { START } from "../board/notation";
import type { Answer, Failure } from "../net/api";
import type { Variant } from "../net/protocol";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import { lineFromRecord, lineFromText, type Line } from "./line";
import { words } from "./text";

interface Props {
  variant: Variant;
  onOpen: (line: Line) => void;
  onClose: () => void;
}

export function OpenDialog({ variant, onOpen, onClose }: Props) {
  const [text, setText] = useState("");
  const [failure, setFailure] = useState<Failure>();

  async function open(reading: Promise<Answer<Line>>) {
    const answer = await reading;
    if (answer.failure) setFailure(answer.failure);
    else onOpen(answer.value);
  }

  return (
    <Dialog title={words().openTitle} onClose={onClose}>
      <Form class="stack" onSubmit={() => void open(lineFromText(text, variant))}>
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
                if (file) void open(lineFromRecord(file));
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
