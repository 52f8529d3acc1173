// Modal dialogs, open for as long as they are rendered. The browser traps and restores the focus.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Announcer } from "../app/Announcer";
import { t } from "../text";
import { IconButton } from "./Icon";
import { TapShield } from "./TapShield";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  // A drag that starts inside and ends outside, as in selecting text, is a click on the backdrop too.
  const pressedBackdrop = useRef(false);

  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={element}
      aria-labelledby={heading}
      onCancel={onClose}
      onPointerDown={(event) => (pressedBackdrop.current = event.target === event.currentTarget)}
      // Closing any sooner than the click would let the same tap press what is behind.
      onClick={(event) => {
        if (pressedBackdrop.current && event.target === event.currentTarget) onClose();
      }}
    >
      <div class="dialog-body">
        <div class="dialog-title">
          <h2 id={heading}>{title}</h2>
          <IconButton icon="close" label={t().close} onClick={onClose} />
        </div>
        {children}
      </div>
      <Announcer />
      <TapShield />
    </dialog>
  );
}

/** Asks before something that cannot be undone. The harmless answer has the focus. */
export function Confirm(props: Props & { yes: string; no: string; onConfirm: () => void }) {
  return (
    <Dialog title={props.title} onClose={props.onClose}>
      {props.children}
      <div class="buttons">
        <button class="button" autofocus onClick={props.onClose}>
          {props.no}
        </button>
        <button class="button danger" onClick={props.onConfirm}>
          {props.yes}
        </button>
      </div>
    </Dialog>
  );
}
