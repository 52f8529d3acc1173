// The dialog that sets up a game, against a friend or the computer, or for two at this device.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { sideToMove } from "../board/notation";
import type { Position, Variant } from "../net/protocol";
import { takeName } from "../player/name";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Choice, Form, NameField, Toggle } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import { localGame, useCreateRoom } from "./create";
import { Ladder, useSteps, type Step } from "./Ladder";
import {
  lastChoices,
  Terms,
  termsRequest,
  withoutSlow,
  withSharpStart,
  type Choices,
} from "./Terms";

interface Props {
  against: "friend" | "computer" | "local";
  /** To play on from a position, not from the start. */
  from?: { position: Position; variant: Variant };
  /** Opens the form with a sharp start chosen. */
  sharp?: boolean;
  /** Opens the computer's form with this step of the ladder chosen. */
  step?: Step;
}

function firstChoices({ against, from, sharp, step }: Props): Choices {
  const last = against === "friend" ? lastChoices.value : withoutSlow(lastChoices.value);
  if (from)
    return { ...last, variant: from.variant, sharp: false, side: sideToMove(from.position) };
  if (step) return { ...last, variant: "standard", step };
  return sharp ? withSharpStart(last) : last;
}

function NewGame({ onClose, ...props }: Props & { onClose: () => void }) {
  const { against, from } = props;
  const { create, cancel, busy, failure } = useCreateRoom();
  const [listed, setListed] = useState(false);
  const [choices, setChoices] = useState(() => firstChoices(props));
  const steps = useSteps();
  const levels = [...new Set(steps.map(({ level }) => level))];
  const step = {
    level: levels.includes(choices.step.level) ? choices.step.level : "hard",
    sharp: choices.step.sharp && choices.variant === "standard" && !from,
  };

  function chooseStep(chosen: Step) {
    setChoices({ ...choices, step: chosen, variant: chosen.sharp ? "standard" : choices.variant });
  }

  function submit() {
    if (!from) lastChoices.update(() => choices);
    const sharp = against === "computer" ? step.sharp : choices.sharp;
    const terms = { ...termsRequest({ ...choices, sharp }), position: from?.position };
    const rival = against === "computer" ? { bot: step.level } : { public: listed };
    if (against === "local") create(localGame(terms));
    else create({ request: { name: takeName(), ...terms, ...rival } });
  }

  return (
    <Dialog title={t().playAgainst[against]} onClose={onClose}>
      {/* A request that is still waiting for the server has the old options. */}
      <Form class="stack" onSubmit={submit} onChange={cancel}>
        {against !== "local" && <NameField />}
        {against === "computer" && !from && (
          <Ladder steps={steps} value={step} onChange={chooseStep} />
        )}
        {against === "computer" && from && (
          <Choice
            legend={t().level}
            options={levels}
            label={(option) => t().levels[option]}
            value={step.level}
            onChange={(level) => chooseStep({ level, sharp: false })}
          />
        )}
        {from && <p class="muted">{t().fromPosition(t().variants[from.variant])}</p>}
        <Terms
          choices={choices}
          onChange={setChoices}
          omit={{
            start: against === "computer",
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
