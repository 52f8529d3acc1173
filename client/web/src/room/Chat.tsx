// The room's chat: beside the board where there is space, else behind a button.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { notify } from "../app/Toast";
import { CHAT_CODE_POINTS, clip } from "../net/limits";
import { t } from "../text";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Fields";
import { Tool } from "../ui/Icon";
import type { Room } from "./room";

export function Chat({ room }: { room: Room }) {
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const lines = room.chat.value;

  // After the paint, since a dialog has no size until it is open.
  useEffect(() => {
    if (atEnd.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines]);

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
        {lines.map((line) => (
          <p key={line}>
            <bdi class={`speaker ${line.side}`}>{line.name}</bdi>{" "}
            {line.side === "spectator" && <span class="tag">{t().spectator}</span>}{" "}
            <bdi>{line.text}</bdi>
          </p>
        ))}
      </div>
      <Form class="inline-field" onSubmit={() => room.say()}>
        <input
          aria-label={t().message}
          placeholder={t().saySomething}
          autocomplete="off"
          enterkeyhint="send"
          value={room.draft.value}
          onInput={(event) =>
            (room.draft.value = clip(event.currentTarget.value, CHAT_CODE_POINTS))
          }
        />
        <button class="button">{t().send}</button>
      </Form>
    </div>
  );
}

export function ChatTool({ room }: { room: Room }) {
  const [open, setOpen] = useState(false);
  const [unread, setUnread] = useState(0);
  const line = room.newLine.value;
  const seen = useRef(line);

  useLayoutEffect(() => {
    if (open) setUnread(0);
    else if (line && line !== seen.current) {
      setUnread((count) => count + 1);
      notify(`${line.name}: ${line.text}`);
    }
    seen.current = line;
  }, [line, open]);

  return (
    <>
      <Tool icon="chat" label={t().chat} onClick={() => setOpen(true)}>
        {unread > 0 && <span class="unread">{unread}</span>}
      </Tool>
      {open && (
        <Dialog title={t().chat} onClose={() => setOpen(false)}>
          <Chat room={room} />
        </Dialog>
      )}
    </>
  );
}
