// The room's chat: beside the board where there is space, else behind a button.
import { useEffect, useRef, useState } from "preact/hooks";
import { isRecord, stored } from "../app/storage";
import { notify } from "../app/Toast";
import type { ChatLine } from "../net/protocol";
import { NotSent } from "../outbox/Unconfirmed";
import { t, wordedLine } from "../text";
import { ChatBox } from "../ui/ChatBox";
import { Dialog } from "../ui/Dialog";
import { Tool } from "../ui/Icon";
import type { Room } from "./room";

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
  return room.chat.value.filter((each) => each.line > read && !isOurs(each)).map(wordedLine);
}

export function Chat({ room }: { room: Room }) {
  const lines = room.chat.value;
  const lastLine = lines.at(-1)?.line;
  const pending = room.pending.value.flatMap(({ id, request }) =>
    request.type === "chat" ? { id, text: request.text } : [],
  );

  useEffect(() => {
    if (lastLine !== undefined) markRead(room.code, lastLine);
  }, [room, lastLine]);

  if (room.snapshot.value?.joined.chat_off) return <p class="panel-note">{t().chatOff}</p>;
  return (
    <ChatBox pending={pending} draft={room.draft} onSay={(text) => room.say(text)}>
      {lines.map(wordedLine).map((line) => (
        <p key={line.line}>
          <bdi class={`speaker ${line.side}`}>{line.name}</bdi>{" "}
          {line.side === "spectator" && <span class="tag">{t().spectator}</span>}{" "}
          <bdi>{line.text}</bdi>
        </p>
      ))}
    </ChatBox>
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
    notify(`${latest.name}: ${latest.text}`, { brief: true });
  }, [latest]);

  return (
    <>
      <Tool icon="chat" label={t().chat} onClick={() => setOpen(true)}>
        {latest && <span class="unread">{unread.length}</span>}
      </Tool>
      {open && (
        <Dialog title={t().chat} onClose={() => setOpen(false)}>
          <Chat room={room} />
          <NotSent />
        </Dialog>
      )}
    </>
  );
}
