// The room's chat: beside the board where there is space, else behind a button.
import { useEffect, useRef, useState } from "preact/hooks";
import { isRecord, stored } from "../app/storage";
import { notify } from "../app/Toast";
import { CHAT_CODE_POINTS, clip } from "../net/limits";
import type { ChatLine } from "../net/protocol";
import { t, wordedLine } from "../text";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Fields";
import { Tool } from "../ui/Icon";
import type { Room } from "./room";
import { NotSent } from "./Unconfirmed";

const ROOMS_REMEMBERED = 50;

/** The number of the last line that was read in each room, the most recent room first. */
const readUpTo = stored("chat-read", (raw) => (Array.isArray(raw) ? raw.filter(isRecord) : []));

function markRead(room: string, line: number): void {
  readUpTo.update((all) =>
    [{ room, line }, ...all.filter((mark) => mark.room !== room)].slice(0, ROOMS_REMEMBERED),
  );
}

function unreadLines(room: Room): ChatLine[] {
  const read = Number(readUpTo.value.find((mark) => mark.room === room.code)?.line ?? 0);
  const players = room.snapshot.value?.state.players;
  // By name, since a rematch swaps the sides.
  const isOurs = ({ name, side }: ChatLine) =>
    side !== "spectator" && room.sides.value.some((ours) => players?.[ours]?.name === name);
  return room.chat.value
    .filter((each) => each.line > read && !isOurs(each))
    .map((each) => wordedLine(each, players));
}

export function Chat({ room }: { room: Room }) {
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);
  const lines = room.chat.value;
  const players = room.snapshot.value?.state.players;
  const lastLine = lines.at(-1)?.line;
  const pending = room.outbox.pending.value;

  useEffect(() => {
    if (lastLine !== undefined) markRead(room.code, lastLine);
  }, [room, lastLine]);

  function send() {
    const text = room.draft.value.trim();
    room.draft.value = "";
    atEnd.current = true;
    if (text) room.say(text);
  }

  // After the paint, since a dialog has no size until it is open.
  useEffect(() => {
    if (atEnd.current) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [lines, pending]);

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
        {lines
          .map((line) => wordedLine(line, players))
          .map((line) => (
            <p key={line.line}>
              <bdi class={`speaker ${line.side}`}>{line.name}</bdi>{" "}
              {line.side === "spectator" && <span class="tag">{t().spectator}</span>}{" "}
              <bdi>{line.text}</bdi>
            </p>
          ))}
        {pending.map(
          ({ id, request }) =>
            request.type === "chat" && (
              <p key={id} class="muted pending" aria-live="off">
                <bdi>{request.text}</bdi> <span class="tag">{t().sendingTag}</span>
              </p>
            ),
        )}
      </div>
      <Form class="inline-field" onSubmit={send}>
        <input
          id="chat-input"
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
  const unread = open ? [] : unreadLines(room);
  const latest = unread.at(-1);
  const toasted = useRef(latest?.line);

  useEffect(() => {
    if (!latest || latest.line === toasted.current) return;
    toasted.current = latest.line;
    notify(`${latest.name}: ${latest.text}`);
  }, [latest]);

  return (
    <>
      <Tool icon="chat" label={t().chat} onClick={() => setOpen(true)}>
        {latest && <span class="unread">{unread.length}</span>}
      </Tool>
      {open && (
        <Dialog title={t().chat} onClose={() => setOpen(false)}>
          <Chat room={room} />
          <NotSent room={room} />
        </Dialog>
      )}
    </>
  );
}
