// One connection to a room, for one seat or a spectator. It joins again after every drop or gap.
import { signal } from "@preact/signals";
import { notify } from "../app/Toast";
import { UNREACHABLE, type Failure } from "../net/api";
import { Connection } from "../net/connection";
import type * as Wire from "../net/protocol";
import { isTransient } from "../net/queries";
import { t } from "../text";
import { addCredential, holdsToken, replaceCredential, type Credential } from "./seats";
import { advance, isCancelledInvite, type Snapshot } from "./snapshot";

const JOIN_ID = "join";

export interface Outage {
  failure: Failure;
  since: number;
}

interface Listener {
  /** Called after `snapshot` has taken the message in. */
  onMessage(message: Wire.ServerMessage): void;
  /** Joining with this credential failed, and trying again at once would not help. */
  onRefused(failure: Failure): void;
}

export class RoomConnection {
  /** Changes only with a `state`, so a rematch's new side is never paired with the old result. */
  snapshot: Snapshot | null = null;
  /** True while `snapshot` is up to date and requests can be sent. */
  isLive = false;
  /** Null while live, and during the first attempt. */
  readonly outage = signal<Outage | null>(null);
  /** The ids of requests that were sent since the latest `join`, and await their answer. */
  readonly inFlight = new Set<Wire.RequestId>();

  /** Held until its `state` follows. */
  private joined: Wire.JoinedMessage | null = null;
  private readonly connection: Connection;

  constructor(
    private readonly code: string,
    private credential: Credential | { watch: true; name: string },
    private readonly listener: Listener,
  ) {
    this.connection = new Connection(
      {
        onOpen: () => this.join(),
        onMessage: (message) => this.receive(message),
        onDrop: () => {
          this.isLive = false;
          this.outage.value ??= { failure: UNREACHABLE, since: Date.now() };
        },
      },
      code,
    );
  }

  send(message: Wire.ClientMessage): boolean {
    const sent = this.isLive && this.connection.send(message);
    if (sent && message.id !== undefined) this.inFlight.add(message.id);
    return sent;
  }

  close(): void {
    this.connection.close();
  }

  private join(): void {
    this.isLive = false;
    this.joined = null;
    this.inFlight.clear();
    this.connection.send({ type: "join", id: JOIN_ID, room: this.code, ...this.credential });
  }

  private receive(message: Wire.ServerMessage): void {
    if ("id" in message && message.id !== undefined) this.inFlight.delete(message.id);
    if (message.type === "error" && (message.id ?? JOIN_ID) === JOIN_ID) {
      this.fail(message);
      return;
    }
    if (message.type === "joined") this.joined = message;
    if (message.type === "state") this.update(message);
    this.listener.onMessage(message);
  }

  private update(state: Wire.StateMessage): void {
    const { joined } = this;
    if (!joined && !this.isLive) return;
    const next = advance(this.snapshot, state, joined, Date.now());
    if (!next) {
      this.join();
      return;
    }
    if (joined) this.keepSeat(joined, state);
    this.joined = null;
    this.snapshot = next;
    this.isLive = true;
    this.outage.value = null;
  }

  /** Stores the token now that the server has accepted it, or has given it for our key. */
  private keepSeat({ token }: Wire.JoinedMessage, state: Wire.StateMessage): void {
    const { code, credential } = this;
    if ("token" in credential && !holdsToken(code, credential.token)) {
      addCredential(code, credential);
    } else if ("key" in credential) {
      const seat = token === undefined ? null : { token };
      if (!seat && !isCancelledInvite(state)) notify(t().seatTaken);
      replaceCredential(code, credential, seat);
      this.credential = seat ?? { watch: true, name: credential.name };
    }
  }

  /** An error without an id may have been any request's; joining again finds out which. */
  private fail(error: Wire.ErrorMessage): void {
    if (error.id === undefined || isTransient(error)) {
      this.outage.value = { failure: error, since: this.outage.value?.since ?? Date.now() };
      this.connection.drop();
    } else {
      this.close();
      this.listener.onRefused(error);
    }
  }
}
