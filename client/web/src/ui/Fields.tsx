// Form controls.
import type { ComponentChildren } from "preact";
import { useEffect, useId } from "preact/hooks";
import { settings } from "../app/settings";
import { editName, saveName } from "../player/name";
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
  // A field that goes away with its dialog fires no `change`.
  useEffect(() => saveName, []);
  return (
    <label class="field">
      <span>{t().yourName}</span>
      <input
        autocomplete="nickname"
        value={settings.value.name}
        placeholder={suggestedName()}
        onInput={(event) => editName(event.currentTarget.value)}
        onChange={saveName}
      />
    </label>
  );
}
