// A game in a room, for its players and its spectators.
import { useEffect, useState } from "preact/hooks";
import { announce } from "../app/Announcer";
import { restoreFocus } from "../app/focus";
import { changeSettings, settings, smallScreen } from "../app/settings";
import { useTabTitle } from "../app/tab";
import { Board } from "../board/Board";
import type { Arrow } from "../board/Marks";
import { MoveList } from "../board/MoveList";
import { filledGoal, opponent, positionAfter } from "../board/notation";
import { PlayerBar } from "../board/PlayerBar";
import { Stage } from "../board/Stage";
import type { ClubSummary, Hint, Move, Side, StateMessage, Variant } from "../net/protocol";
import { useQuery, useServerInfo } from "../net/queries";
import { NotSent } from "../outbox/Unconfirmed";
import { explain, hintText, t, terms, versus } from "../text";
import { Confirm } from "../ui/Dialog";
import { Toggle } from "../ui/Fields";
import { TimeLeft } from "../ui/TimeLeft";
import { Chat } from "./Chat";
import { Clock } from "./Clock";
import { GameStatus } from "./GameStatus";
import { GameTools } from "./GameTools";
import type { MoveInput } from "./move-input";
import type { Room } from "./room";
import { SlowGameOffer } from "./SlowGameOffer";
import { turnOf, type Snapshot } from "./snapshot";

interface Props {
  room: Room;
  moveInput: MoveInput;
  snapshot: Snapshot;
  /** The club whose game it is, if we are a member. */
  club?: ClubSummary;
  onTakeSeat: (name: string) => void;
}

function RiskWarning({
  moveInput,
  move,
  variant,
}: {
  moveInput: MoveInput;
  move: Move;
  variant: Variant;
}) {
  return (
    <Confirm
      title={t().riskyTitle(move)}
      yes={t().playAnyway}
      no={t().chooseAnother}
      onConfirm={() => moveInput.confirm(move)}
      onClose={() => (moveInput.riskyMove.value = null)}
    >
      <p class="muted">{t().riskyDetail[variant]}</p>
      <Toggle
        label={t().warnOfRisk}
        checked={settings.value.warnOfRisk}
        onChange={(warnOfRisk) => changeSettings({ warnOfRisk })}
      />
    </Confirm>
  );
}

/** What the perfect bot would play, from when it is asked for until the board changes. */
function useHint({ rev, game }: StateMessage, ourTurn: boolean) {
  const [askedAt, setAskedAt] = useState<number>();
  // The server ignores `rev`. It keeps the hint for one position from standing in for the next.
  const route = askedAt === rev && ourTurn ? `games/${game}/hint?rev=${rev}` : null;
  const { value: hint, failure } = useQuery<Hint>(route);
  const words = failure ? explain(failure) : hint && hintText(hint);
  useEffect(() => {
    if (words) announce(words);
  }, [words]);
  return { move: hint?.move, words, ask: () => setAskedAt(rev) };
}

/** The ply that the board shows. It follows the game unless the player has stepped back. */
function useViewedPly(length: number): [number, (ply: number) => void] {
  const [pinned, setPinned] = useState<number | null>(null);
  useEffect(() => {
    if (pinned !== null && pinned >= length) setPinned(null);
  }, [pinned, length]);
  return [Math.min(pinned ?? length, length), (ply) => setPinned(ply < length ? ply : null)];
}

export function Game({ room, moveInput, snapshot, club, onTakeSeat }: Props) {
  const { joined, state } = snapshot;
  const { actor } = room;
  const ours = room.sides.value;
  const turn = turnOf(snapshot);
  const ourTurn = room.mover !== undefined;
  // A game's start replaces the whole screen, and with it whatever had the focus.
  useEffect(restoreFocus, []);

  const moves = room.movesShown;
  const [ply, view] = useViewedPly(moves.length);
  const live = ply === moves.length;
  useEffect(() => {
    if (!live) announce(t().lookingBack);
  }, [live]);
  const position = positionAfter(joined.start, moves.slice(0, ply));

  const [flipped, setFlipped] = useState(false);
  const home = joined.side === "spectator" ? "black" : joined.side;
  const bottom = flipped ? opponent(home) : home;

  const againstBot = actor !== undefined && state.players[opponent(actor)]?.bot !== undefined;
  const hasSolver = useServerInfo().value?.solver;
  const hint = useHint(state, ourTurn);
  const arrows: Arrow[] = [];
  if (hint.move) arrows.push({ move: hint.move, tone: "good" });
  if (moveInput.premove.value) arrows.push({ move: moveInput.premove.value, tone: "planned" });

  function showHint() {
    view(moves.length);
    hint.ask();
  }

  // Two at one device have one player's name, so their colours tell them apart.
  const isLocal = ours.length > 1 && state.players.black?.name === state.players.white?.name;
  const title = isLocal ? t().twoPlayers : versus(state.players);
  const calling = ourTurn && ours.length === 1;
  useTabTitle(calling ? `${t().yourTurn} · ${title}` : title, calling);

  const bar = (side: Side) => (
    <PlayerBar
      key={side}
      side={side}
      position={position}
      variant={state.variant}
      player={isLocal ? null : state.players[side]}
      score={state.score?.[side]}
      toMove={side === turn}
    >
      {joined.time_control && state.clock && (
        <Clock
          snapshot={snapshot}
          control={joined.time_control}
          side={side}
          ours={ours.includes(side)}
          movedAt={room.pendingMove?.madeAt}
        />
      )}
      {state.move_left_ms !== undefined && side === turn && (
        <span class="deadline">
          <TimeLeft until={snapshot.receivedAt + state.move_left_ms} />
        </span>
      )}
    </PlayerBar>
  );

  const board = (
    <Board
      position={position}
      bottom={bottom}
      last={moves[ply - 1]}
      filled={live ? filledGoal(state.result) : null}
      arrows={live ? arrows : []}
      moves={live ? moveInput.choices(snapshot) : []}
      onMove={(move) => moveInput.play(move, snapshot)}
      silent={live}
      onCancel={() => moveInput.cancelPremove()}
      onIllegal={(from, to) => to && announce(t().illegalTarget(from, to))}
    />
  );

  return (
    <Stage title={title} board={board} bars={{ bottom, draw: bar }} fitted>
      <GameStatus
        room={room}
        snapshot={snapshot}
        club={club}
        onReturn={live ? undefined : () => view(moves.length)}
        hint={hint.words}
        premove={moveInput.premove.value}
        onTakeSeat={onTakeSeat}
      />
      <NotSent />
      <SlowGameOffer joined={joined} state={state} />
      <MoveList
        lastIsPending={room.pendingMove !== undefined}
        start={joined.start}
        moves={moves}
        ply={ply}
        onStep={view}
      />
      <GameTools
        room={room}
        snapshot={snapshot}
        club={club}
        onFlip={() => setFlipped(!flipped)}
        againstBot={againstBot}
        onHint={againstBot && hasSolver ? showHint : undefined}
      />
      {!smallScreen.value && (
        <>
          <Chat room={room} />
          <p class="panel-note">
            {terms({ ...joined, variant: state.variant })}
            {state.spectators > 0 && ` · ${t().watching(state.spectators)}`}
          </p>
        </>
      )}
      {moveInput.riskyMove.value && (
        <RiskWarning
          moveInput={moveInput}
          move={moveInput.riskyMove.value}
          variant={state.variant}
        />
      )}
    </Stage>
  );
}
