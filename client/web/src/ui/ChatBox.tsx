// A chat's lines, which follow the latest unless the reader has scrolled back, and its input.
import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { CHAT_CODE_POINTS, clip } from "../net/limits";
import { t } from "../text";
import { Form } from "./Fields";

interface Props {
  /** The lines that have been said, a paragraph each. */
  children: ComponentChildren;
  /** Our own lines that the server has not answered. */
  pending: readonly { id: string; text: string }[];
  draft: Signal<string>;
  /** Without it, there is no input. */
  onSay?: (text: string) => void;
}

export function ChatBox({ children, pending, draft, onSay }: Props) {
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);

  function send() {
    const text = draft.value.trim();
    draft.value = "";
    atEnd.current = true;
    if (text) onSay?.(text);
  }

  // After the paint, since a dialog has no size until it is open.
  useEffect(() => {
    if (atEnd.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [children, pending]);

  return (
    <div class="chat">
      <div
        ref={log}
        role="log"
        aria-label={t().chat}
        tabIndex={0}
        onScroll={({ currentTarget: box }) => {
          atEnd.current =
            box.scrollHeight - box.scrollTop - box.clientHeight < box.clientHeight / 4;
        }}
      >
        {children}
        {pending.map(({ id, text }) => (
          <p key={id} class="muted pending" aria-live="off">
            <bdi>{text}</bdi> <span class="tag">{t().sendingTag}</span>
          </p>
        ))}
      </div>
      {onSay && (
        <Form class="inline-field" onSubmit={send}>
          <input
            id="chat-input"
            aria-label={t().message}
            placeholder={t().saySomething}
            autocomplete="off"
            enterkeyhint="send"
            value={draft.value}
            onInput={(event) => (draft.value = clip(event.currentTarget.value, CHAT_CODE_POINTS))}
          />
          <button class="button">{t().send}</button>
        </Form>
      )}
    </div>
  );
}
