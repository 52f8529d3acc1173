// The start, the rules, the clock and the side: what is chosen for a new game, a challenge or an event.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { isRecord, oneOf, stored } from "../app/storage";
import type { CreateRequest, TimeControl, Variant } from "../net/protocol";
import { clockName, DAY_MS, t } from "../text";
import { Choice } from "../ui/Fields";
import { stepLike } from "./Ladder";

export const VARIANTS = ["standard", "classic"] as const;
const STARTS = ["usual", "sharp"] as const;
const SIDE_CHOICES = ["black", "random", "white"] as const;
/** Minutes for the game, plus seconds for each move. */
const CLOCKS = [null, "1+1", "3+2", "5+3", "10+5"] as const;
const DAYS_FOR_MOVE = [1, 3, 7] as const;

type Pace = (typeof CLOCKS)[number] | (typeof DAYS_FOR_MOVE)[number];

/** The choices of last time. */
export const lastChoices = stored("new-game", (raw) => {
  const saved = isRecord(raw) ? raw : {};
  return {
    variant: oneOf(VARIANTS, saved.variant, "standard"),
    sharp: saved.sharp === true && saved.variant !== "classic",
    // Earlier versions stored the computer's level beside `sharp`.
    step: stepLike(isRecord(saved.step) ? saved.step : saved),
    side: oneOf(SIDE_CHOICES, saved.side, "random"),
    clock: oneOf<Pace>([...CLOCKS, ...DAYS_FOR_MOVE], saved.clock, null),
  };
});

export type Choices = typeof lastChoices.value;

function timeControl(pace: Pace): TimeControl | null {
  if (typeof pace !== "string") return null;
  const [minutes = 0, seconds = 0] = pace.split("+").map(Number);
  return { initial_ms: minutes * 60_000, increment_ms: seconds * 1000 };
}

/** For a form that offers no slow game. */
export function withoutSlow(choices: Choices): Choices {
  return typeof choices.clock === "number" ? { ...choices, clock: null } : choices;
}

export function withSharpStart(choices: Choices): Choices {
  return { ...choices, variant: "standard", sharp: true };
}

/** The fields of `create` that the choices stand for. */
export function termsRequest({ side, variant, sharp, clock }: Choices) {
  return {
    side,
    variant,
    sharp: sharp || undefined,
    clock: timeControl(clock) ?? undefined,
    per_move_ms: typeof clock === "number" ? clock * DAY_MS : undefined,
  } satisfies Partial<CreateRequest>;
}

interface Props {
  choices: Choices;
  onChange: (choices: Choices) => void;
  /** What is not to be chosen here. */
  omit?: Partial<Record<"start" | "rules" | "slow" | "side", boolean>>;
  /** Further choices, which are folded away with the rules and the side. */
  children?: ComponentChildren;
}

export function VariantChoice(props: { value: Variant; onChange: (variant: Variant) => void }) {
  return (
    <Choice
      legend={t().variant}
      options={VARIANTS}
      label={(option) => t().variants[option]}
      explain={(option) => t().variantRules[option]}
      {...props}
    />
  );
}

/** Sharp starts need the standard rules, so a sharp start and classic exclude each other. */
export function StartChoice({ choices, onChange }: Props) {
  return (
    <Choice<(typeof STARTS)[number]>
      legend={t().start}
      options={STARTS}
      label={(option) => t().starts[option]}
      explain={(option) => t().startDetails[option]}
      value={choices.sharp ? "sharp" : "usual"}
      onChange={(start) =>
        onChange(start === "sharp" ? withSharpStart(choices) : { ...choices, sharp: false })
      }
    />
  );
}

/** Offers the clocks, or with `slow` the days for each move. */
export function ClockChoice(props: Props & { legend: string; slow?: boolean }) {
  const { choices, onChange, legend, slow } = props;
  function label(pace: Pace): string {
    if (typeof pace === "number") return t().units.day(pace);
    return pace ? clockName(timeControl(pace)) : t().none;
  }
  return (
    <Choice<Pace>
      legend={legend}
      options={slow ? DAYS_FOR_MOVE : CLOCKS}
      label={label}
      value={choices.clock}
      onChange={(clock) => onChange({ ...choices, clock })}
    />
  );
}

export function Terms({ choices, onChange, omit = {}, children }: Props) {
  // An unusual choice that is remembered from last time must not apply unseen.
  const [isOpenAtFirst] = useState(
    choices.variant !== "standard" || (!omit.side && choices.side !== "random"),
  );
  const choose = (change: Partial<Choices>) => onChange({ ...choices, ...change });
  return (
    <>
      {!omit.rules && !omit.start && <StartChoice choices={choices} onChange={onChange} />}
      <ClockChoice legend={t().clockLegend} choices={choices} onChange={onChange} />
      {!omit.slow && (
        <ClockChoice slow legend={t().slowLegend} choices={choices} onChange={onChange} />
      )}
      <details open={isOpenAtFirst}>
        <summary>{t().more}</summary>
        <div class="stack">
          {!omit.rules && (
            <VariantChoice
              value={choices.variant}
              onChange={(variant) => choose({ variant, sharp: false })}
            />
          )}
          {!omit.side && (
            <Choice
              legend={t().yourSide}
              options={SIDE_CHOICES}
              label={(option) => (option === "random" ? t().random : t().sides[option])}
              value={choices.side}
              onChange={(side) => choose({ side })}
            />
          )}
          {children}
        </div>
      </details>
    </>
  );
}
