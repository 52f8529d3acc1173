// A live room from this device: what the server has told us, and all that we can ask of it.
import { batch, computed, signal } from "@preact/signals";
import { settings } from "../app/settings";
import { newKey } from "../app/storage";
import { notify } from "../app/Toast";
import { moverAt, opponent, PASS, SIDES, sideToMove } from "../board/notation";
import type { Failure } from "../net/api";
import { CHAT_LINES_KEPT } from "../net/limits";
import type * as Wire from "../net/protocol";
import { markNotSent, notSent, pending, post, remove, type Entry } from "../outbox/outbox";
import { explain, suggestedName, t } from "../text";
import { fateOf, hasArrived, isOffer, messageFor } from "./action";
import type { Action, ActionRequest } from "./action";
import { RoomConnection } from "./room-connection";
import { amendRoom, type Credential } from "./seats";
import { isCancelledInvite, turnOf, type Snapshot } from "./snapshot";

const RESEAT_ID = "reseat";
const OUTDATED: Failure = { code: "stale", message: "" };

const GONE: Failure = { code: "no_such_room", message: "" };

interface Options {
  /** The room on the screen uses the tab's connection, and any other has one of its own. */
  isOnScreen: boolean;
  /** The server has refused a credential, or with none, a spectator. */
  onRefused(failure: Failure, credential?: Credential): void;
  /** `before` is null for the first snapshot. */
  onChange?(before: Snapshot | null, after: Snapshot): void;
  onMoveNotSent?(): void;
}

export class Room {
  /** Null until every connection has joined. */
  readonly snapshot = signal<Snapshot | null>(null);
  /** The sides that this device plays in `snapshot`: none, one or both. */
  readonly sides = signal<readonly Wire.Side[]>([]);
  readonly outage = computed(() =>
    this.connections.map(({ outage }) => outage.value ?? undefined).find(Boolean),
  );
  readonly chat = signal<readonly Wire.ChatLine[]>([]);
  /** What is typed in the chat box, which outlives the box. */
  readonly draft = signal("");
  readonly opponentSeatLink = signal<string | null>(null);
  /** True once the host has deleted the room. */
  readonly isGone = signal(false);
  /** The part of the outbox that is for this room, oldest first. */
  readonly pending = computed(() =>
    pending.value.filter((entry): entry is Action => entry.room === this.code),
  );

  /** One for each credential, or one for a spectator. */
  private readonly connections: RoomConnection[];
  private readonly stopDelivering: () => void;

  constructor(
    readonly code: string,
    credentials: readonly Credential[],
    private readonly options: Options,
  ) {
    const spectator = { watch: true, name: settings.value.name || suggestedName() } as const;
    this.connections = (credentials.length > 0 ? credentials : [spectator]).map(
      (credential, index) =>
        new RoomConnection(code, credential, index === 0 && options.isOnScreen, {
          onMessage: (message) => batch(() => this.receive(message, index === 0)),
          onRefused: (failure) => options.onRefused(failure, credentials[index]),
        }),
    );
    this.stopDelivering = this.pending.subscribe(() => this.flush());
  }

  close(): void {
    this.stopDelivering();
    for (const connection of this.connections) connection.close();
  }

  /** The side that the buttons speak for: ours, or with both seats here, the one to move. */
  get actor(): Wire.Side | undefined {
    const snapshot = this.snapshot.value;
    const [side, other] = this.sides.value;
    return other && snapshot ? sideToMove(snapshot.state.position) : side;
  }

  /** The side that can move on this device just now, if any. */
  get mover(): Wire.Side | undefined {
    const turn = this.snapshot.value && turnOf(this.snapshot.value);
    return this.pendingMove ? undefined : this.sides.value.find((side) => side === turn);
  }

  /** Our move in the latest state's position, while the server has not answered it. */
  get pendingMove(): Action | undefined {
    const state = this.snapshot.value?.state;
    return this.pending.value.find(
      ({ request, seen }) => request.type === "move" && seen.rev === state?.rev,
    );
  }

  /** The game as the player sees it, with their pending move. */
  get movesShown(): readonly Wire.Move[] {
    const moves = this.snapshot.value?.moves ?? [];
    const request = this.pendingMove?.request;
    return request?.type === "move" ? [...moves, request.move] : moves;
  }

  get offerToAnswer(): Wire.Offer | undefined {
    const offer = this.snapshot.value?.state.offer;
    return offer && this.sides.value.includes(opponent(offer.by)) ? offer : undefined;
  }

  get ownSeatLink(): string | null {
    const joined = this.snapshot.value?.joined;
    return joined?.token ? `${joined.invite}#token=${joined.token}` : null;
  }

  /** Who would ask for a takeback, if anyone at this device has a move to take back. */
  get takebackAsker(): Wire.Side | undefined {
    const start = this.snapshot.value?.joined.start;
    return this.movesShown
      .flatMap((move, index) => (start && move !== PASS ? moverAt(start, index) : []))
      .findLast((side) => this.sides.value.includes(side));
  }

  isPending(type: ActionRequest["type"]): boolean {
    return this.pending.value.some(({ request }) => request.type === type);
  }

  move(move: Wire.Move): void {
    const snapshot = this.snapshot.value;
    if (!snapshot || !this.mover) return;
    const think_ms = Math.max(Date.now() - snapshot.turnBeganAt, 0);
    this.act(this.mover, { type: "move", move, think_ms });
  }

  /** If the opponent has made the same offer, this agrees to it. */
  offer(kind: Wire.OfferKind): void {
    const open = this.offerToAnswer;
    if (open?.kind === kind) {
      this.answer(open, true);
    } else if (kind === "takeback") {
      // Two takebacks that cross are for different moves, so one must not accept the other.
      this.act(this.takebackAsker, { type: kind, accept: false });
    } else {
      this.act(this.actor, kind === "draw" ? { type: kind, standing: true } : { type: kind });
    }
  }

  answer({ kind, by }: Wire.Offer, yes: boolean): void {
    this.act(opponent(by), yes ? { type: kind, accept: true } : { type: "decline" });
  }

  resign(side: Wire.Side): void {
    this.act(side, { type: "resign" });
  }

  claim(result: Wire.Claim): void {
    this.act(this.actor, { type: "claim", result });
  }

  say(text: string): void {
    this.act(this.actor, { type: "chat", text });
  }

  failAll(failure: Failure): void {
    batch(() => this.pending.value.forEach((action) => this.fail(action, failure)));
  }

  /** For a request that is not worth keeping. False if there is no link just now. */
  send(message: Wire.ClientMessage): boolean {
    return this.connections[0]?.send(message) ?? false;
  }

  askForOpponentSeatLink(): void {
    if (!this.send({ type: "reseat", id: RESEAT_ID })) notify(t().noConnection);
  }

  private act(side: Wire.Side | undefined, request: ActionRequest): void {
    const state = this.snapshot.value?.state;
    if (!state) return;
    const ahead = this.pendingMove ? 1 : 0;
    const { game, offer } = state;
    const seen = { game, offer, rev: state.rev + ahead, ply: state.ply + ahead };
    if (request.type !== "chat") {
      const isAlike = (other: Entry) =>
        other.room === this.code && other.request.type === request.type;
      if (this.pending.value.some((other) => isAlike(other) && other.seen.rev === seen.rev)) return;
      notSent.value.filter(isAlike).forEach(remove);
    }
    const madeAt = Date.now();
    post({ id: newKey(), room: this.code, side: side ?? "spectator", request, madeAt, seen });
  }

  /** Sends each pending action that is not in flight, unless it has arrived or is outdated. */
  private flush(): void {
    const { connections } = this;
    const snapshot = this.snapshot.value;
    if (!snapshot || !connections.every(({ isLive }) => isLive)) return;
    const next = this.pending.value.find(({ id }) =>
      connections.every(({ inFlight }) => !inFlight.has(id)),
    );
    if (!next) return;
    const connection =
      connections.find((each) => each.snapshot?.joined.side === next.side) ?? connections[0];
    const fate = fateOf(next, snapshot, this.pendingMove !== undefined);
    if (fate === "done") this.confirm(next);
    else if (fate === "not_sent") this.fail(next, OUTDATED);
    else if (!connection?.send(messageFor(next))) return;
    this.flush();
  }

  private confirm(action: Action): void {
    remove(action);
    // With both players at this device, an offer needs no second press.
    const { request, side, seen } = action;
    const isOpen = isOffer(request) && seen.rev === this.snapshot.value?.state.rev;
    if (isOpen && side !== "spectator" && this.sides.value.length > 1) {
      this.answer({ kind: request.type, by: side }, true);
    }
  }

  private fail(action: Action, failure: Failure): void {
    if (action.request.type === "move") this.options.onMoveNotSent?.();
    markNotSent(action, failure);
  }

  private receive(message: Wire.ServerMessage, first: boolean): void {
    if (message.type === "ok" || message.type === "error") this.answered(message);
    else if (message.type === "state") this.update();
    else if (message.type === "seat_link") this.opponentSeatLink.value = message.link;
    // Every connection gets the same chat.
    else if (first && message.type === "joined") this.chat.value = message.chat;
    else if (first && message.type === "chat") {
      this.chat.value = [...this.chat.value, message].slice(-CHAT_LINES_KEPT);
    } else if (message.type === "chat_deleted") {
      this.chat.value = this.chat.value.filter(({ line }) => line !== message.line);
    } else if (message.type === "chat_renamed") {
      const { name, lines } = message;
      this.chat.value = this.chat.value.map((each) =>
        lines.includes(each.line) ? { ...each, name } : each,
      );
    } else if (message.type === "room_closed" && message.room === this.code) {
      this.isGone.value = true;
      this.failAll(GONE);
    }
  }

  private answered(answer: Wire.OkMessage | Wire.ErrorMessage): void {
    const action = this.pending.value.find(({ id }) => id === answer.id);
    const snapshot = this.snapshot.value;
    if (action && snapshot) {
      // A second copy is refused if the first, long delayed, has just got through.
      if (answer.type === "ok" || hasArrived(action, snapshot)) this.confirm(action);
      else this.fail(action, answer);
    } else if (answer.type === "error" && answer.id === RESEAT_ID) notify(explain(answer));
  }

  /** Shows the newest state that any connection has, once all of them are in the same game. */
  private update(): void {
    const snapshots = this.connections.flatMap(({ snapshot }) => snapshot ?? []);
    const [first] = snapshots;
    const inSameGame = snapshots.filter(({ state }) => state.game === first?.state.game);
    if (!first || inSameGame.length < this.connections.length) return;
    const newest = snapshots.reduce((a, b) => (b.state.rev > a.state.rev ? b : a));
    const before = this.snapshot.value;
    const after = { ...newest, joined: first.joined };
    this.snapshot.value = after;
    this.sides.value = SIDES.filter((side) => snapshots.some(({ joined }) => joined.side === side));

    this.options.onChange?.(before, after);
    this.flush();
    if (before?.joined !== after.joined || after.state.status === "over") this.remember(after);
  }

  /** Notes whether the saved seat is still needed. */
  private remember({ state, joined: { side } }: Snapshot): void {
    if (side === "spectator") return;
    if (isCancelledInvite(state)) {
      amendRoom(this.code, () => ({ credentials: [] })); // It leaves nothing to resume or review.
      return;
    }
    const finished = state.status === "over" && state.offer === null;
    amendRoom(this.code, () => ({ finished, missingSince: undefined }));
  }
}
