// The form for a new event: one of three kinds, with its terms folded away.
import { useState } from "preact/hooks";
import { ClockChoice, StartChoice, VariantChoice } from "../home/Terms";
import { lastChoices, termsRequest, type Choices } from "../home/Terms";
import { clip, NAME_CODE_POINTS } from "../net/limits";
import { t, terms } from "../text";
import { Dialog } from "../ui/Dialog";
import { Choice, Form } from "../ui/Fields";
import { Problem } from "../ui/Problem";
import type { LiveClub } from "./live-club";
import { useRequest } from "./requests";
import { words } from "./words";

const KINDS = ["tonight", "timed", "league"] as const;
const USUAL_PACE = { tonight: "5+3", timed: "3+2", league: 3 } as const;
const MINUTES = [15, 30, 45, 60, 90];
const USUAL_MINUTES = 30;

export function StartEvent({ club, onClose }: { club: LiveClub; onClose: () => void }) {
  const [kind, setKind] = useState<(typeof KINDS)[number]>("tonight");
  const [minutes, setMinutes] = useState(USUAL_MINUTES);
  const [name, setName] = useState("");
  const [choices, setChoices] = useState<Choices>({
    ...lastChoices.value,
    variant: "standard",
    sharp: false,
    clock: USUAL_PACE[kind],
  });
  const { submit, busy, failure } = useRequest(onClose);
  const { variant, sharp, clock, per_move_ms } = termsRequest(choices);

  function chooseKind(chosen: typeof kind) {
    setKind(chosen);
    setChoices({ ...choices, clock: USUAL_PACE[chosen] });
  }

  function start() {
    submit({
      type: "event_start",
      club: club.code,
      variant,
      sharp,
      clock,
      per_move_ms,
      name: name.trim() || undefined,
      duration_ms: kind === "timed" ? minutes * 60_000 : undefined,
    });
  }

  return (
    <Dialog title={words().startEvent} onClose={onClose}>
      <Form class="stack" onSubmit={start}>
        <Choice
          legend={words().everyoneMeets}
          options={KINDS}
          label={(option) => words().kinds[option]}
          explain={(option) => words().kindDetails[option]}
          value={kind}
          onChange={chooseKind}
        />
        {kind === "timed" && (
          <Choice
            legend={words().minutes}
            options={MINUTES}
            label={String}
            value={minutes}
            onChange={setMinutes}
          />
        )}
        {kind === "league" && (
          <ClockChoice slow legend={words().timeForMove} choices={choices} onChange={setChoices} />
        )}
        <details>
          <summary>
            {`${t().more}: ${terms({ variant, sharp, per_move_ms, time_control: clock })}`}
          </summary>
          <div class="stack">
            <label class="field">
              <span>{words().eventName}</span>
              <input
                autocomplete="off"
                value={name}
                onInput={(event) => setName(clip(event.currentTarget.value, NAME_CODE_POINTS))}
              />
            </label>
            {kind !== "league" && (
              <ClockChoice legend={t().clockLegend} choices={choices} onChange={setChoices} />
            )}
            <StartChoice choices={choices} onChange={setChoices} />
            <VariantChoice
              value={variant}
              onChange={(chosen) => setChoices({ ...choices, variant: chosen, sharp: false })}
            />
          </div>
        </details>
        <div class="stack dialog-action">
          <Problem failure={failure} />
          <button class="button primary" autofocus aria-disabled={busy}>
            {words().start}
          </button>
        </div>
      </Form>
    </Dialog>
  );
}
