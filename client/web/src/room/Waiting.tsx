// The host's screen until someone takes the other seat.
import type { ComponentChildren } from "preact";
import { useTabTitle } from "../app/tab";
import { isSetUp } from "../board/notation";
import { Diagram } from "../board/Picture";
import { StoneDot } from "../board/PlayerBar";
import { BackToClub } from "../club/InRoom";
import type { ClubSummary, JoinedMessage } from "../net/protocol";
import { NotSent, usePendingNote } from "../outbox/Unconfirmed";
import { ChatAppNote } from "../player/ChatAppNote";
import { t, terms } from "../text";
import { CopyField, QrCode, ReachNote, SshCommand } from "../ui/Share";
import { Chat } from "./Chat";
import type { Room } from "./room";
import { SlowGameOffer } from "./SlowGameOffer";
import type { Snapshot } from "./snapshot";

interface Props {
  room: Room;
  snapshot: Snapshot;
  club?: ClubSummary;
  onTakeOtherSeat: () => void;
}

function Invite({ joined, children }: { joined: JoinedMessage; children: ComponentChildren }) {
  const { invite, reach, room } = joined;
  return (
    <>
      <h1>{t().inviteFriend}</h1>
      <p class="muted">{t().inviteHow}</p>
      <CopyField label={t().inviteLink} text={invite} />
      <ReachNote reach={reach} />
      <div class="waiting-code">
        <QrCode text={invite} />
        <div>
          <p class="eyebrow">{t().roomCode}</p>
          <p class="room-code" translate={false}>
            {room}
          </p>
          {children}
        </div>
      </div>
      <SshCommand code={room} />
    </>
  );
}

export function Waiting({ room, snapshot: { joined, state }, club, onTakeOtherSeat }: Props) {
  const { invited, start } = joined;
  const side = room.actor ?? "black";
  const pendingNote = usePendingNote();
  const hasCompany = state.spectators > 0 || room.chat.value.length > 0;
  useTabTitle(t().waitingForOpponent);

  const facts = (
    <div>
      <p>
        <StoneDot side={side} /> {t().youPlay(t().sides[side])}
      </p>
      <p class="muted">{terms({ ...joined, variant: state.variant })}</p>
    </div>
  );

  return (
    <div class="card sheet waiting">
      {invited ? (
        <>
          <h1>{t().waitingFor(invited)}</h1>
          {facts}
        </>
      ) : (
        <Invite joined={joined}>{facts}</Invite>
      )}
      {isSetUp(start) && <Diagram position={start} bottom={side} label={t().startsFrom} />}
      <p class="pulse">
        {room.outage.value ? t().reconnecting : t().waitingForOpponent} {pendingNote}
      </p>
      {joined.per_move_ms && (
        <>
          <p class="muted">{t().needNotWait}</p>
          <ChatAppNote />
        </>
      )}
      <SlowGameOffer joined={joined} state={state} />
      {hasCompany && <Chat room={room} />}
      <NotSent />
      <div class="buttons">
        {!invited && (
          <button class="button" onClick={onTakeOtherSeat}>
            {t().takeOtherSeat}
          </button>
        )}
        {club && <BackToClub club={club} />}
        {!joined.in_event && (
          <button class="button" onClick={() => room.claim("abort")}>
            {t().cancel}
          </button>
        )}
      </div>
    </div>
  );
}
