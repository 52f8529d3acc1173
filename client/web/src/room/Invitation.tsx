// What an invite link shows first. Looking takes no seat.
import { navigate } from "../app/router";
import { useTabTitle } from "../app/tab";
import { opponent, SIDES } from "../board/notation";
import { Diagram } from "../board/Picture";
import { StoneDot } from "../board/PlayerBar";
import type { RoomSummary } from "../net/protocol";
import { useRoomSummary } from "../net/queries";
import { BeenHere } from "../player/BeenHere";
import { ChatAppNote } from "../player/ChatAppNote";
import { gameIn } from "../player/games";
import { takeName } from "../player/name";
import { declineChallenge } from "../player/Player";
import { nameOf, t, terms, versus } from "../text";
import { Form, NameField } from "../ui/Fields";
import { DeadEnd, Loading } from "../ui/Notices";
import { credentialsFor } from "./seats";
import { isCancelledInvite } from "./snapshot";

interface Choices {
  onPlay: (name: string) => void;
  onWatch: () => void;
}

function Card({ summary, onPlay, onWatch }: Choices & { summary: RoomSummary }) {
  const { players, status, variant, start } = summary;
  const open = status === "waiting";
  const hostSide = players.black ? "black" : "white";
  const isChallenge = open && gameIn(summary.room)?.challenge;
  const invites = isChallenge ? t().challenges : t().invites;
  const title = open ? invites(nameOf(players[hostSide], hostSide)) : versus(players);
  useTabTitle(title);

  async function decline() {
    if (await declineChallenge(summary.room)) navigate("");
  }

  return (
    <Form class="card sheet" onSubmit={open ? () => onPlay(takeName()) : onWatch}>
      <p class="eyebrow">{t().gameName}</p>
      <h1>{title}</h1>
      <ul class="seats">
        {SIDES.map((side) => (
          <li key={side} class={players[side] ? undefined : "free"}>
            <StoneDot side={side} />
            <bdi>{players[side] ? nameOf(players[side], side) : t().freeSeat}</bdi>
          </li>
        ))}
      </ul>
      <div class="terms">
        <p class="muted">
          <strong>{open ? terms(summary) : `${t().statuses[status]} · ${terms(summary)}`}</strong>
          <br />
          {t().variantRules[variant]} {summary.sharp && t().startDetails.sharp}
        </p>
        {start && (
          <Diagram
            position={start}
            bottom={open ? opponent(hostSide) : "black"}
            label={t().startsFrom}
          />
        )}
      </div>
      <NameField />
      <div class="buttons">
        {open && <button class="button primary">{t().play}</button>}
        {isChallenge ? (
          <button type="button" class="button" onClick={() => void decline()}>
            {t().decline}
          </button>
        ) : (
          <button type="button" class={open ? "button" : "button primary"} onClick={onWatch}>
            {t().watch}
          </button>
        )}
      </div>
      {open ? (
        <ChatAppNote beforePlaying />
      ) : (
        <BeenHere atLiveGame={status === "playing" && !summary.per_move_ms} />
      )}
    </Form>
  );
}

export function Invitation({ code, ...choices }: Choices & { code: string }) {
  const { value: summary, failure } = useRoomSummary(code);
  if (summary && isCancelledInvite(summary)) {
    return <DeadEnd title={t().inviteCancelled} detail={t().inviteCancelledDetail} />;
  }
  if (summary) return <Card summary={summary} {...choices} />;
  if (failure?.code !== "no_such_room") return <Loading failure={failure} />;
  const title = t().noSuchRoom(code);
  if (credentialsFor(code).length === 0) {
    return <DeadEnd title={title} detail={t().noSuchRoomDetail} />;
  }
  return (
    <DeadEnd title={title} detail={t().heldRoomMissing}>
      <button class="button primary" onClick={() => location.reload()}>
        {t().tryAgain}
      </button>
    </DeadEnd>
  );
}
