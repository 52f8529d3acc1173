// A live room from this device: what the server has told us, and all that we can ask of it.
import { batch, computed, signal } from "@preact/signals";
import { notify } from "../app/Toast";
import { moverAt, opponent, PASS, SIDES, sideToMove } from "../board/notation";
import type { Failure } from "../net/api";
import { CHAT_LINES_KEPT } from "../net/limits";
import type * as Wire from "../net/protocol";
import { explain, t, versus } from "../text";
import { MoveInput, MOVE_ID } from "./move-input";
import { RoomConnection } from "./room-connection";
import { amendRoom, credentialsFor } from "./seats";
import { advance, type Snapshot } from "./snapshot";

const CHAT_ID = "chat";

export class Room {
  readonly snapshot = signal<Snapshot | null>(null);
  readonly chat = signal<readonly Wire.ChatLine[]>([]);
  /** The last line that was said while we were listening. */
  readonly newLine = signal<Wire.ChatLine | null>(null);
  /** What is typed in the chat box. A line that the server refuses comes back here. */
  readonly draft = signal("");
  readonly opponentSeatLink = signal<string | null>(null);

  /** The sides that this device plays: none, one or both. */
  readonly sides = computed(() => {
    const roles = this.connections.map(({ role }) => role.value);
    return SIDES.filter((side) => roles.includes(side));
  });
  readonly ready = computed(() => this.connections.every(({ role }) => role.value !== null));
  readonly outage = computed(() =>
    this.connections.map(({ outage }) => outage.value).find(Boolean),
  );

  readonly moveInput = new MoveInput({
    snapshot: () => this.snapshot.value,
    sides: () => this.sides.value,
    send: (side, request) => this.seatOf(side)?.send(request),
  });

  /** Everyone in a room hears the same, so only the first of these is listened to. */
  private readonly connections: RoomConnection[];
  private freshJoin: Wire.JoinedMessage | null = null;
  private lastSaid = "";
  /** With both players at this device, an offer made here needs no second click. */
  private agreed: Wire.OfferKind | null = null;

  constructor(
    readonly code: string,
    spectatorName: string,
    onRefused: (failure: Failure) => void,
  ) {
    const held = credentialsFor(code);
    const credentials = held.length > 0 ? held : [{ watch: true, name: spectatorName } as const];
    this.connections = credentials.map(
      (credential, index) =>
        new RoomConnection(code, credential, {
          onMessage: (message) => batch(() => this.receive(message, index === 0)),
          onRefused,
        }),
    );
  }

  close(): void {
    for (const connection of this.connections) connection.close();
  }

  /** The side that the buttons speak for: ours, or with both seats here, the one to move. */
  get actor(): Wire.Side | undefined {
    const snapshot = this.snapshot.value;
    const [side, other] = this.sides.value;
    return other && snapshot ? sideToMove(snapshot.state.position) : side;
  }

  get ownSeatLink(): string | null {
    const token = this.connections[0]?.token;
    const invite = this.snapshot.value?.joined.invite;
    return token && invite ? `${invite}#token=${token}` : null;
  }

  /** Who would ask for a takeback, if anyone at this device has a move to take back. */
  get takebackAsker(): Wire.Side | undefined {
    const snapshot = this.snapshot.value;
    return snapshot?.moves
      .flatMap((move, index) => (move === PASS ? [] : moverAt(snapshot.joined.start, index)))
      .findLast((side) => this.sides.value.includes(side));
  }

  offer(kind: Wire.OfferKind): void {
    if (this.sides.value.length > 1) this.agreed = kind;
    const side = kind === "takeback" ? this.takebackAsker : this.actor;
    this.ask(side, { type: kind, accept: false, rev: this.rev });
  }

  answer({ kind, by }: Wire.Offer, yes: boolean): void {
    const { rev } = this;
    this.ask(opponent(by), yes ? { type: kind, accept: true, rev } : { type: "decline", rev });
  }

  resign(): void {
    this.ask(this.actor, { type: "resign", rev: this.rev });
  }

  claim(result: Wire.Claim): void {
    this.ask(this.actor, { type: "claim", result, rev: this.rev });
  }

  askForOpponentSeatLink(): void {
    this.ask(this.actor, { type: "reseat" });
  }

  say(): void {
    const text = this.draft.value.trim();
    if (!text || !this.ask(this.actor, { type: "chat", id: CHAT_ID, text })) return;
    this.lastSaid = text;
    this.draft.value = "";
  }

  private get rev(): number | undefined {
    return this.snapshot.value?.state.rev;
  }

  private seatOf(side: Wire.Side | undefined): RoomConnection | undefined {
    return this.connections.find(({ role }) => role.value === (side ?? "spectator"));
  }

  private ask(side: Wire.Side | undefined, request: Wire.ClientMessage): boolean {
    const sent = this.seatOf(side)?.send(request) ?? false;
    if (!sent) notify(t().notSent);
    return sent;
  }

  private receive(message: Wire.ServerMessage, first: boolean): void {
    if (message.type === "error") this.refused(message);
    else if (message.type === "seat_link") this.opponentSeatLink.value = message.link;
    else if (!first) {
      if (message.type === "joined") this.moveInput.resend();
    } else if (message.type === "joined") {
      this.freshJoin = message;
      this.chat.value = message.chat;
    } else if (message.type === "chat") {
      this.chat.value = [...this.chat.value, message].slice(-CHAT_LINES_KEPT);
      this.newLine.value = message;
    } else if (message.type === "state") this.update(message);
  }

  private refused(error: Wire.ErrorMessage): void {
    if (error.id === CHAT_ID) this.draft.value ||= this.lastSaid;
    // A stale move's newer state has come first, and has settled the board already.
    if (error.id === MOVE_ID && error.code === "stale") return;
    if (error.id === MOVE_ID) this.moveInput.rollBack();
    notify(explain(error));
  }

  private update(state: Wire.StateMessage): void {
    const before = this.snapshot.value;
    const rejoined = this.freshJoin;
    const after = advance(before, state, rejoined, Date.now());
    this.freshJoin = null;
    if (!after) return;
    this.snapshot.value = after;

    const unanswered = this.moveInput.sent.value;
    if (before) this.moveInput.follow(before, after);
    if (rejoined && unanswered === this.moveInput.sent.value) this.moveInput.resend();
    if (rejoined || state.status === "over") this.remember(after);
    if (state.offer && state.offer.kind === this.agreed) {
      this.agreed = null;
      this.answer(state.offer, true);
    }
  }

  private remember({ state, joined }: Snapshot): void {
    if (joined.side === "spectator") return;
    const { side } = joined;
    const settled = state.status === "over" && state.offer === null;
    const finished = settled ? { game: state.game, title: versus(state.players) } : undefined;
    amendRoom(this.code, () => ({ side, finished }));
  }
}
