// /r/CODE: the invitation for a newcomer, and the room itself for whoever has a place in it.
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { announce } from "../app/Announcer";
import { asksToWatch, seatTokenIn } from "../app/links";
import { rewriteAddress, type Address } from "../app/router";
import { useTabTitle } from "../app/tab";
import { notify } from "../app/Toast";
import { BackToClub, useClubOf } from "../club/InRoom";
import type { Failure } from "../net/api";
import type { GameEntry } from "../net/protocol";
import { gameIn } from "../player/games";
import { takeName } from "../player/name";
import { explain, t } from "../text";
import { DeadEnd, Loading } from "../ui/Notices";
import { enterRoom, type Entered } from "./enter";
import { Game } from "./Game";
import { Invitation } from "./Invitation";
import {
  askForBothSeats,
  askForSeat,
  credentialsFor,
  holdsToken,
  returnTo,
  type Credential,
} from "./seats";
import { useSeenReports } from "./seen";
import { isCancelledInvite } from "./snapshot";
import { Waiting } from "./Waiting";

function useOutageAnnouncement(isDown: boolean): void {
  const wasDown = useRef(false);
  useEffect(() => {
    if (isDown !== wasDown.current) announce(isDown ? t().reconnecting : t().reconnected);
    wasDown.current = isDown;
  }, [isDown]);
}

interface InsideProps extends Entered {
  onTakeSeat: (name: string) => void;
  onTakeOtherSeat: () => void;
}

function Inside({ room, moveInput, onTakeSeat, onTakeOtherSeat }: InsideProps) {
  const snapshot = room.snapshot.value;
  const club = useClubOf(snapshot);
  const query = snapshot && (room.actor ? "" : "?watch");
  useOutageAnnouncement(Boolean(snapshot && room.outage.value));
  useSeenReports(room);

  // By now a seat link's token is stored. In the address bar it could be copied on by mistake.
  useLayoutEffect(() => {
    if (query !== null) rewriteAddress(`r/${room.code}${query}`);
  }, [room, query]);

  if (room.isGone.value) return <DeadEnd title={t().roomClosed} detail={t().roomClosedDetail} />;
  if (!snapshot) return <Loading failure={room.outage.value} />;
  const { state } = snapshot;
  if (isCancelledInvite(state)) {
    const { invited } = snapshot.joined;
    if (invited) {
      const isDeclined = state.abort && !state.players[state.abort.by];
      return (
        <DeadEnd
          title={t().challengeOff}
          detail={isDeclined ? t().declinedBy(invited) : t().withdrawn}
        >
          {club && <BackToClub club={club} />}
        </DeadEnd>
      );
    }
    const detail = room.actor ? t().ownInviteCancelledDetail : t().inviteCancelledDetail;
    return <DeadEnd title={t().inviteCancelled} detail={detail} />;
  }
  if (state.status === "waiting" && room.actor) {
    return (
      <Waiting club={club} room={room} snapshot={snapshot} onTakeOtherSeat={onTakeOtherSeat} />
    );
  }
  return (
    <Game
      key={state.game}
      club={club}
      room={room}
      moveInput={moveInput}
      snapshot={snapshot}
      onTakeSeat={onTakeSeat}
    />
  );
}

/** `link` is the credential of a seat link that this browser has not used before. */
function RoomOrInvitation(props: { code: string; link?: Credential; watch: boolean }) {
  const { code, link, watch } = props;
  // What to enter with: null to stay outside, and none to watch. Each new array enters afresh.
  const [credentials, enter] = useState<readonly Credential[] | null>(() => {
    const all = link ? [link, ...credentialsFor(code)] : credentialsFor(code);
    return all.length > 0 || watch ? all : null;
  });
  const [entered, setEntered] = useState<Entered>();

  useLayoutEffect(() => {
    if (!credentials) return undefined;
    // A refused credential stays stored, since the server may only be on the wrong data folder.
    const onRefused = (failure: Failure, refused?: Credential) => {
      const others = credentials.filter((credential) => credential !== refused);
      const isNews = others.length === 0 || refused === link;
      // The invitation has more to say about a room that is gone.
      if (isNews && failure.code !== "no_such_room") notify(explain(failure));
      enter(others.length > 0 ? others : null);
    };
    const next = enterRoom(code, credentials, onRefused);
    setEntered(next);
    return next.leave;
  }, [code, link, credentials]);

  function takeSeat(name: string) {
    rewriteAddress(`r/${code}`);
    // Whatever else is stored has been refused.
    enter([askForSeat(code, name)]);
  }

  function takeOtherSeat() {
    askForBothSeats(code, takeName());
    enter(credentialsFor(code));
  }

  // If this browser held a credential and is outside now, that credential was refused.
  const [heldOne] = useState(credentials !== null);
  function returnToSeats(game: GameEntry) {
    if (heldOne) takeSeat(takeName());
    else {
      returnTo(game, takeName());
      enter(credentialsFor(code));
    }
  }

  // The player's seat, which another of their devices took. It is asked for only once.
  const game = gameIn(code);
  const hasAsked = useRef(false);
  useEffect(() => {
    if (credentials || !game || game.challenge || hasAsked.current) return;
    hasAsked.current = true;
    returnToSeats(game);
  });

  if (!credentials) return <Invitation code={code} onPlay={takeSeat} onWatch={() => enter([])} />;
  return entered ? (
    <Inside {...entered} onTakeSeat={takeSeat} onTakeOtherSeat={takeOtherSeat} />
  ) : (
    <Loading />
  );
}

function SecondSeatQuestion({ onAnswer }: { onAnswer: (useLink: boolean) => void }) {
  useTabTitle(t().secondSeat);
  return (
    <div class="card sheet">
      <h1>{t().secondSeat}</h1>
      <p class="muted">{t().secondSeatDetail}</p>
      <div class="buttons">
        <button class="button" onClick={() => onAnswer(true)}>
          {t().useLinkHere}
        </button>
        <button class="button primary" onClick={() => onAnswer(false)}>
          {t().keepMySeat}
        </button>
      </div>
    </div>
  );
}

export function RoomScreen({ code, at }: { code: string; at: Address }) {
  const [{ link, mustAsk }, setChoice] = useState(() => {
    const token = seatTokenIn(at.fragment);
    const link = token && !holdsToken(code, token) ? { token } : undefined;
    return { link, mustAsk: link !== undefined && credentialsFor(code).length > 0 };
  });
  if (!mustAsk) return <RoomOrInvitation code={code} link={link} watch={asksToWatch(at.query)} />;
  return (
    <SecondSeatQuestion
      onAnswer={(useLink) => setChoice({ link: useLink ? link : undefined, mustAsk: false })}
    />
  );
}
