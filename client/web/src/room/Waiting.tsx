// The host's screen until someone takes the other seat.
import { useTabTitle } from "../app/tab";
import { isSetUp } from "../board/notation";
import { Diagram } from "../board/Picture";
import { StoneDot } from "../board/PlayerBar";
import { t, terms } from "../text";
import { CopyField, QrCode, ReachNote, SshCommand } from "../ui/Share";
import { Chat } from "./Chat";
import type { Room } from "./room";
import type { Snapshot } from "./snapshot";
import { NotSent, usePendingNote } from "./Unconfirmed";

interface Props {
  room: Room;
  snapshot: Snapshot;
  onTakeSeat: (name: string) => void;
}

export function Waiting({ room, snapshot, onTakeSeat }: Props) {
  const { invite, reach, start } = snapshot.joined;
  const side = room.actor ?? "black";
  const pendingNote = usePendingNote(room);
  const hasCompany = snapshot.state.spectators > 0 || room.chat.value.length > 0;
  useTabTitle(t().waitingForOpponent);

  return (
    <div class="card sheet waiting">
      <h1>{t().inviteFriend}</h1>
      <p class="muted">{t().inviteHow}</p>
      <CopyField label={t().inviteLink} text={invite} />
      <ReachNote reach={reach} />
      <div class="waiting-code">
        <QrCode text={invite} />
        <div>
          <p class="eyebrow">{t().roomCode}</p>
          <p class="room-code">{room.code}</p>
          <p>
            <StoneDot side={side} /> {t().youPlay(t().sides[side])}
          </p>
          <p class="muted">{terms({ ...snapshot.joined, variant: snapshot.state.variant })}</p>
        </div>
      </div>
      <SshCommand code={room.code} />
      {isSetUp(start) && <Diagram position={start} bottom={side} label={t().startsFrom} />}
      <p class="pulse">
        {room.outage.value ? t().reconnecting : t().waitingForOpponent} {pendingNote}
      </p>
      {hasCompany && <Chat room={room} />}
      <NotSent room={room} />
      <div class="buttons">
        <button class="button" onClick={() => onTakeSeat(t().localPlayer(2))}>
          {t().takeOtherSeat}
        </button>
        <button class="button" onClick={() => room.claim("abort")}>
          {t().cancel}
        </button>
      </div>
    </div>
  );
}
