// The computer's levels and the two kinds of start, as one ladder.
import { useId } from "preact/hooks";
import type { BotLevel } from "../net/protocol";
import { useServerInfo } from "../net/queries";
import { t } from "../text";

export interface Step {
  level: BotLevel;
  sharp: boolean;
}

/** The order is measured: `kono-engine ladder` prints it, and a test holds this list to that. */
const LADDER = [
  { level: "easy", sharp: false },
  { level: "easy", sharp: true },
  { level: "medium", sharp: true },
  { level: "medium", sharp: false },
  { level: "hard", sharp: true },
  { level: "hard", sharp: false },
  { level: "perfect", sharp: false },
  { level: "perfect", sharp: true },
] as const satisfies readonly Step[];

/** The first step, if there is none like it. */
export function stepLike({ level, sharp }: { level?: unknown; sharp?: unknown }): Step {
  return (
    LADDER.find((step) => step.level === level && step.sharp === (sharp === true)) ?? LADDER[0]
  );
}

/** Counts from 1. */
export function numberOf({ level, sharp }: Step): number {
  return LADDER.findIndex((step) => step.level === level && step.sharp === sharp) + 1;
}

/** The steps that this server can play. */
export function useSteps(): readonly Step[] {
  const solver = useServerInfo().value?.solver ?? true;
  return LADDER.filter(({ level }) => solver || level !== "perfect");
}

function nameOf({ level, sharp }: Step): string {
  return `${t().levels[level]} · ${t().starts[sharp ? "sharp" : "usual"]}`;
}

interface Props {
  steps: readonly Step[];
  value: Step;
  onChange: (step: Step) => void;
}

export function Ladder({ steps, value, onChange }: Props) {
  const group = useId();
  return (
    <fieldset class="field ladder">
      <legend>{t().ladder}</legend>
      <div class="choice">
        {steps.map((step) => (
          <label key={numberOf(step)}>
            <input
              type="radio"
              name={group}
              aria-label={`${numberOf(step)}. ${nameOf(step)}`}
              aria-describedby={group}
              checked={numberOf(step) === numberOf(value)}
              onChange={() => onChange(step)}
            />
            <span>{numberOf(step)}</span>
          </label>
        ))}
      </div>
      <strong>{nameOf(value)}</strong>
      <small id={group} class="muted">
        {t().stepDetails[value.level][value.sharp ? "sharp" : "usual"]}
      </small>
    </fieldset>
  );
}
