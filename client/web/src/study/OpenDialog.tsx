// Brings a position, a record or a link to the analysis board, pasted or from a file.
import { useState } from "preact/hooks";
import { START } from "../board/notation";
import type { Failure } from "../net/api";
import type { Variant } from "../net/protocol";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import { openFile, type ListedRecord, type Opened } from "./file";
import type { Study } from "./line";
import { openText } from "./open";
import { words } from "./words";

const MOST_LISTED = 50;

function RecordList(props: { records: ListedRecord[]; onPick: (record: ListedRecord) => void }) {
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const found = props.records.filter(({ label }) => label.toLowerCase().includes(wanted));
  return (
    <>
      {props.records.length > MOST_LISTED && (
        <label class="field">
          <span>{words().findGame}</span>
          <input value={search} onInput={(event) => setSearch(event.currentTarget.value)} />
        </label>
      )}
      <ul class="records">
        {found.slice(0, MOST_LISTED).map((record) => (
          <li key={record.label}>
            <button onClick={() => props.onPick(record)}>{record.label}</button>
          </li>
        ))}
      </ul>
      {found.length > MOST_LISTED && (
        <p class="muted">{words().moreGames(found.length - MOST_LISTED)}</p>
      )}
    </>
  );
}

interface Props {
  variant: Variant;
  onOpen: (study: Study) => void;
  onClose: () => void;
}

export function OpenDialog({ variant, onOpen, onClose }: Props) {
  const [text, setText] = useState("");
  const [failure, setFailure] = useState<Failure>();
  const [listed, setListed] = useState<ListedRecord[]>();

  async function open(reading: Promise<Opened>) {
    const { value, failure: refusal } = await reading;
    setFailure(refusal);
    if (Array.isArray(value)) setListed(value);
    else if (value) onOpen(value);
  }

  if (listed) {
    return (
      <Dialog title={words().pickGame(listed.length)} onClose={onClose}>
        <Problem failure={failure} />
        <RecordList key={listed} records={listed} onPick={(record) => void open(record.open())} />
      </Dialog>
    );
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
                if (file) void open(openFile(file, variant));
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
