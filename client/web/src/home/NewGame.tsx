// The dialog that sets up a game, against a friend or the computer, or for two at this device.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { oneOf } from "../app/storage";
import { sideToMove } from "../board/notation";
import type { Position, Variant } from "../net/protocol";
import { useServerInfo } from "../net/queries";
import { takeName } from "../player/name";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Choice, Form, NameField, Toggle } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import { localGame, useCreateRoom } from "./create";
import { lastChoices, LEVELS, Terms, termsRequest, withoutSlow, withSharpStart } from "./Terms";

interface Props {
  against: "friend" | "computer" | "local";
  /** To play on from a position, not from the start. */
  from?: { position: Position; variant: Variant };
  /** Opens the form with a sharp start chosen. */
  sharp?: boolean;
}

function NewGame({ against, from, sharp, onClose }: Props & { onClose: () => void }) {
  const { create, cancel, busy, failure } = useCreateRoom();
  const solver = useServerInfo().value?.solver ?? true;
  const [listed, setListed] = useState(false);
  const [choices, setChoices] = useState(() => {
    const last = against === "friend" ? lastChoices.value : withoutSlow(lastChoices.value);
    if (!from) return sharp ? withSharpStart(last) : last;
    return { ...last, variant: from.variant, sharp: false, side: sideToMove(from.position) };
  });
  const levels = LEVELS.filter((level) => solver || level !== "perfect");
  const level = oneOf(levels, choices.level, "hard");

  function submit() {
    if (!from) lastChoices.update(() => choices);
    const terms = { ...termsRequest(choices), position: from?.position };
    const rival = against === "computer" ? { bot: level } : { public: listed };
    if (against === "local") create(localGame(terms));
    else create({ request: { name: takeName(), ...terms, ...rival } });
  }

  return (
    <Dialog title={t().playAgainst[against]} onClose={onClose}>
      {/* A request that is still waiting for the server has the old options. */}
      <Form class="stack" onSubmit={submit} onChange={cancel}>
        {against !== "local" && <NameField />}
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
          omit={{
            rules: from !== undefined,
            slow: against !== "friend",
            side: against === "local",
          }}
        >
          {against === "friend" && (
            <Toggle label={t().listInLobby} checked={listed} onChange={setListed} />
          )}
        </Terms>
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
      {open && <NewGame {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
