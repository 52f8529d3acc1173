// The dialog that sets up a game, against a friend or the computer.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { oneOf } from "../app/storage";
import { sideToMove } from "../board/notation";
import type { Position, Variant } from "../net/protocol";
import { useServerInfo } from "../net/queries";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Choice, Form, NameField, takeName, Toggle } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import { useCreateRoom } from "./create";
import { lastChoices, LEVELS, Terms, termsRequest, withoutSlow } from "./Terms";

interface Props {
  against: "friend" | "computer";
  /** To play on from a position, not from the start. */
  from?: { position: Position; variant: Variant };
}

function NewGame({ against, from, onClose }: Props & { onClose: () => void }) {
  const { create, cancel, busy, failure } = useCreateRoom();
  const solver = useServerInfo().value?.solver ?? true;
  const [listed, setListed] = useState(false);
  const [choices, setChoices] = useState(() => {
    const last = against === "computer" ? withoutSlow(lastChoices.value) : lastChoices.value;
    return from ? { ...last, variant: from.variant, side: sideToMove(from.position) } : last;
  });
  const levels = LEVELS.filter((level) => solver || level !== "perfect");
  const level = oneOf(levels, choices.level, "hard");

  function submit() {
    if (!from) lastChoices.update(() => choices);
    create({
      request: {
        name: takeName(),
        ...termsRequest(choices),
        position: from?.position,
        ...(against === "computer" ? { bot: level } : { public: listed }),
      },
    });
  }

  return (
    <Dialog title={t().playAgainst[against]} onClose={onClose}>
      {/* A request that is still waiting for the server has the old options. */}
      <Form class="stack" onSubmit={submit} onChange={cancel}>
        <NameField />
        {against === "computer" && (
          <Choice
            legend={t().level}
            options={levels}
            label={(option) => t().levels[option]}
            value={level}
            onChange={(option) => setChoices({ ...choices, level: option })}
          />
        )}
        {from && <p class="muted">{t().fromPosition(t().variants[from.variant])}</p>}
        <Terms
          choices={choices}
          onChange={setChoices}
          omit={{ rules: from !== undefined, slow: against === "computer" }}
        />
        {against === "friend" && (
          <Toggle label={t().listInLobby} checked={listed} onChange={setListed} />
        )}
        <div class="stack dialog-action">
          <Problem failure={failure} />
          <button class="button primary" autofocus aria-disabled={busy}>
            {against === "friend" ? t().createInvite : t().startGame}
          </button>
        </div>
      </Form>
    </Dialog>
  );
}

export function NewGameButton(props: Props & { class: string; children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button class={props.class} onClick={() => setOpen(true)}>
        {props.children}
      </button>
      {open && <NewGame against={props.against} from={props.from} onClose={() => setOpen(false)} />}
    </>
  );
}
