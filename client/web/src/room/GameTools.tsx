// The row of tools under a game, and the dialogs that they open.
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { href } from "../app/router";
import { smallScreen } from "../app/settings";
import { opponent } from "../board/notation";
import { NewGameButton } from "../home/NewGame";
import type { ClubSummary, OfferKind } from "../net/protocol";
import { ChatAppNote } from "../player/ChatAppNote";
import { nameOf, t, terms } from "../text";
import { Confirm, Dialog } from "../ui/Dialog";
import { Icon, Tool, ToolLink } from "../ui/Icon";
import { LinkDialog } from "../ui/Share";
import { ChatTool } from "./Chat";
import type { Room } from "./room";
import type { Snapshot } from "./snapshot";

interface Props {
  room: Room;
  snapshot: Snapshot;
  club?: ClubSummary;
  onFlip: () => void;
  againstBot: boolean;
  /** Given only where hints can be had. */
  onHint?: () => void;
}

type Open = "resign" | "draw" | "menu" | "invite" | "ownSeat" | null;

function Download({ snapshot }: Pick<Props, "snapshot">) {
  const file = `${snapshot.state.game}.kono`;
  return (
    <ToolLink icon="download" label={t().download} href={href(`api/games/${file}`)} file={file} />
  );
}

function Menu({ room, snapshot, onFlip, show }: Props & { show: (open: Open) => void }) {
  const { players, variant, spectators, status } = snapshot.state;
  const rival = room.actor && players[opponent(room.actor)];
  const { public: isPublic, per_move_ms, club_id } = snapshot.joined;
  const mayReseat = status === "playing" && !isPublic && !per_move_ms && !club_id;
  const closing = (action: () => void) => () => {
    show(null);
    action();
  };
  return (
    <Dialog title={t().thisGame} onClose={() => show(null)}>
      <p class="muted">
        <strong>{terms({ ...snapshot.joined, variant })}</strong>
        {spectators > 0 && ` · ${t().watching(spectators)}`}
        <br />
        {t().variantRules[variant]} {snapshot.joined.sharp && t().startDetails.sharp}
      </p>
      <div class="menu">
        <Tool icon="flip" label={t().flipBoard} onClick={closing(onFlip)} />
        <Tool icon="link" label={t().inviteSpectators} onClick={() => show("invite")} />
        {room.ownSeatLink && (
          <Tool icon="open" label={t().moveSeat} onClick={() => show("ownSeat")} />
        )}
        {rival && !rival.online && !rival.bot && mayReseat && (
          <Tool
            icon="friend"
            label={t().reseat}
            onClick={closing(() => room.askForOpponentSeatLink())}
          />
        )}
        <Download snapshot={snapshot} />
      </div>
      {room.actor && <ChatAppNote />}
    </Dialog>
  );
}

export function GameTools(props: Props) {
  const { room, snapshot, club, onFlip, againstBot, onHint } = props;
  const { status, offer, players } = snapshot.state;
  const [open, show] = useState<Open>(null);
  const close = () => show(null);
  const { actor, ownSeatLink } = room;
  const seated = actor !== undefined && status === "playing";
  const bothSeats = room.sides.value.length > 1;
  const hasOffered = (kind: OfferKind) =>
    room.isPending(kind) || (!bothSeats && offer?.kind === kind && offer.by === actor);

  return (
    <div class="tools">
      {/* The keys keep a focused button from turning into another one when the game ends. */}
      {seated ? (
        <Fragment key="seated">
          {!snapshot.joined.in_event && (
            <Tool
              icon="takeback"
              label={t().takeback}
              disabled={!room.takebackAsker || hasOffered("takeback")}
              onClick={() => room.offer("takeback")}
            />
          )}
          <Tool
            icon="draw"
            label={t().offerDraw}
            disabled={hasOffered("draw")}
            onClick={() => (bothSeats ? show("draw") : room.offer("draw"))}
          />
          <Tool
            icon="resign"
            label={t().resign}
            disabled={room.isPending("resign")}
            onClick={() => show("resign")}
          />
        </Fragment>
      ) : (
        <Fragment key="idle">
          {club ? (
            <ToolLink icon="friend" label={t().club} href={href(`c/${club.club}`)} />
          ) : (
            <NewGameButton class="tool" against={againstBot ? "computer" : "friend"}>
              <Icon name="play" />
              {t().newGame}
            </NewGameButton>
          )}
          <Tool icon="flip" label={t().flip} onClick={onFlip} />
          <Download snapshot={snapshot} />
        </Fragment>
      )}
      {onHint && seated && <Tool icon="hint" label={t().hint} onClick={onHint} />}
      {smallScreen.value && !(onHint && seated && room.chat.value.length === 0) && (
        <ChatTool room={room} />
      )}
      <Tool icon="more" label={t().more} onClick={() => show("menu")} />

      {open === "menu" && <Menu {...props} show={show} />}
      {open === "resign" && seated && (
        <Confirm
          title={bothSeats ? t().resignFor(t().sides[actor]) : t().resignQuestion}
          yes={t().resign}
          no={t().keepPlaying}
          onClose={close}
          onConfirm={() => {
            close();
            room.resign(actor);
          }}
        >
          <p class="muted">
            {t().resignDetail(nameOf(bothSeats ? null : players[opponent(actor)], opponent(actor)))}
          </p>
        </Confirm>
      )}
      {open === "draw" && seated && (
        <Confirm
          title={t().drawQuestion}
          yes={t().agreeDraw}
          no={t().keepPlaying}
          onClose={close}
          onConfirm={() => {
            close();
            room.offer("draw");
          }}
        >
          <p class="muted">{t().drawDetail}</p>
        </Confirm>
      )}
      {open === "invite" && (
        <LinkDialog
          title={t().inviteSpectators}
          note={t().spectatorsNote}
          link={snapshot.joined.invite}
          onClose={close}
        />
      )}
      {open === "ownSeat" && ownSeatLink && (
        <LinkDialog
          title={t().moveSeat}
          note={t().moveSeatNote}
          link={ownSeatLink}
          onClose={close}
        />
      )}
      {room.opponentSeatLink.value && (
        <LinkDialog
          title={t().reseat}
          note={t().reseatNote}
          link={room.opponentSeatLink.value}
          onClose={() => (room.opponentSeatLink.value = null)}
        />
      )}
    </div>
  );
}
