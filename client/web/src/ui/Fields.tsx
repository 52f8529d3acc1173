// Form controls.
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { changeSettings, settings } from "../app/settings";
import { clip, NAME_CODE_POINTS } from "../net/limits";
import { suggestedName, t } from "../text";

interface FormProps {
  class?: string;
  onSubmit: () => void;
  /** Called when any field changes. */
  onChange?: () => void;
  children: ComponentChildren;
}

export function Form(props: FormProps) {
  return (
    <form
      class={props.class}
      onChange={props.onChange}
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit();
      }}
    >
      {props.children}
    </form>
  );
}

interface ChoiceProps<T> {
  legend: string;
  options: readonly T[];
  label: (option: T) => string;
  /** A line under each option, which stacks them. */
  explain?: (option: T) => string;
  value: T;
  onChange: (option: T) => void;
}

export function Choice<T>({ legend, options, label, explain, value, onChange }: ChoiceProps<T>) {
  const group = useId();
  return (
    <fieldset class="field">
      <legend>{legend}</legend>
      <div class={explain ? "choice stacked" : "choice"}>
        {options.map((option, index) => (
          <label key={index}>
            <input
              type="radio"
              name={group}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            <span>
              {label(option)}
              {explain && <small>{explain(option)}</small>}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Toggle(props: {
  label: string;
  checked: boolean;
  onChange: (on: boolean) => void;
}) {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

export function NameField() {
  return (
    <label class="field">
      <span>{t().yourName}</span>
      <input
        autocomplete="nickname"
        value={settings.value.name}
        placeholder={suggestedName()}
        onInput={(event) =>
          changeSettings({ name: clip(event.currentTarget.value, NAME_CODE_POINTS) })
        }
      />
    </label>
  );
}

/** The name to play under. A suggestion, once used, is remembered like any other name. */
export function takeName(): string {
  const name = settings.value.name.trim() || suggestedName();
  changeSettings({ name });
  return name;
}
