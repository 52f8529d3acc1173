// A club's chat, in which the server also tells of rulings, winners and members who are back.
import { useState } from "preact/hooks";
import type { ClubLine } from "../net/protocol";
import { t } from "../text";
import { ChatBox } from "../ui/ChatBox";
import { IconButton } from "../ui/Icon";
import { newsText, type ClubProps } from "./live-club";
import { ConfirmRequest, manage } from "./requests";
import { words } from "./words";

export function ClubChat({ club, info }: ClubProps) {
  const [deleting, setDeleting] = useState<ClubLine>();

  function draw(line: ClubLine) {
    if (line.news) return <i class="muted">{newsText(line)}</i>;
    const name = club.member(line.player)?.name ?? line.name;
    return (
      <>
        {club.self.value?.organiser && (
          <IconButton
            icon="close"
            label={words().deleteLine(name)}
            onClick={() => setDeleting(line)}
          />
        )}
        <bdi class="speaker">{name}</bdi> <bdi>{line.text}</bdi>
      </>
    );
  }

  return (
    <section class="card club-card stack" aria-label={t().chat}>
      <h2>{t().chat}</h2>
      <ChatBox
        pending={club.unconfirmed.value}
        draft={club.draft}
        onSay={info.chat_off ? undefined : (text) => club.say(text)}
      >
        {club.chat.value.map((line) => (
          <p key={line.line}>{draw(line)}</p>
        ))}
      </ChatBox>
      {info.chat_off && <small class="muted">{words().chatIsOff}</small>}
      {deleting && (
        <ConfirmRequest
          title={words().deleteLineQuestion}
          yes={words().delete}
          request={manage(club, { action: "delete_line", line: deleting.line })}
          onClose={() => setDeleting(undefined)}
        >
          {deleting.text}
        </ConfirmRequest>
      )}
    </section>
  );
}
