// What an invite link shows first. Looking takes no seat.
import { useTabTitle } from "../app/tab";
import { SIDES } from "../board/notation";
import { StoneDot } from "../board/PlayerBar";
import type { RoomSummary } from "../net/protocol";
import { useRoomSummary } from "../net/queries";
import { nameOf, t, terms, versus } from "../text";
import { Form, NameField, takeName } from "../ui/Fields";
import { DeadEnd, Loading } from "../ui/Notices";

interface Choices {
  onPlay: (name: string) => void;
  onWatch: () => void;
}

function Card({ summary, onPlay, onWatch }: Choices & { summary: RoomSummary }) {
  const { players, status, variant } = summary;
  const open = status === "waiting";
  const hostSide = players.black ? "black" : "white";
  const title = open ? t().invites(nameOf(players[hostSide], hostSide)) : versus(players);
  useTabTitle(title);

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
      <p class="muted">
        <strong>{open ? terms(summary) : `${t().statuses[status]} · ${terms(summary)}`}</strong>
        <br />
        {t().variantRules[variant]}
      </p>
      <NameField />
      <div class="buttons">
        {open && <button class="button primary">{t().play}</button>}
        <button type="button" class={open ? "button" : "button primary"} onClick={onWatch}>
          {t().watch}
        </button>
      </div>
    </Form>
  );
}

export function Invitation({ code, ...choices }: Choices & { code: string }) {
  const { value: summary, failure } = useRoomSummary(code);
  if (summary?.status === "over" && !(summary.players.black && summary.players.white)) {
    return <DeadEnd title={t().inviteCancelled} detail={t().inviteCancelledDetail} />;
  }
  if (summary) return <Card summary={summary} {...choices} />;
  if (failure?.code !== "no_such_room") return <Loading failure={failure} />;
  return <DeadEnd title={t().inviteExpired} detail={t().inviteExpiredDetail(code)} />;
}
