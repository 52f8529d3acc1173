// One connection to a room, for one seat or a spectator. It joins again after every drop or gap.
import { signal } from "@preact/signals";
import { notify } from "../app/Toast";
import { UNREACHABLE, type Failure } from "../net/api";
import { Connection, type Listener as SocketListener } from "../net/connection";
import type * as Wire from "../net/protocol";
import { isTransient } from "../net/queries";
import * as session from "../player/session";
import { t } from "../text";
import { addCredential, amendRoom, holdsToken, replaceCredential, type Credential } from "./seats";
import { advance, isCancelledInvite, type Snapshot } from "./snapshot";

let joins = 0;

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
  readonly outage = signal<Failure | null>(null);
  /** The ids of requests that were sent since the latest `join`, and await their answer. */
  readonly inFlight = new Set<Wire.RequestId>();

  /** Held until its `state` follows. */
  private joined: Wire.JoinedMessage | null = null;
  private joinId = "";
  /** False until the latest `join` is answered: what comes before may be about another room. */
  private isInside = false;
  private readonly connection: Pick<Connection, "send" | "drop">;
  readonly close: () => void;

  /** With `isShared` it uses the tab's session. Otherwise it has a socket of its own. */
  constructor(
    private readonly code: string,
    private credential: Credential | { watch: true; name: string },
    isShared: boolean,
    private readonly listener: Listener,
  ) {
    const events: SocketListener = {
      onOpen: () => {
        if (!isShared) this.connection.send(session.hello());
        this.join();
      },
      onMessage: (message) => this.receive(message),
      onDrop: () => {
        this.isLive = false;
        this.outage.value ??= UNREACHABLE;
      },
    };
    if (isShared) {
      this.connection = { send: session.send, drop: session.reconnect };
      const stop = session.listen(events);
      this.close = () => {
        stop();
        session.leaveRoom();
      };
    } else {
      const own = (this.connection = new Connection(events));
      this.close = () => own.close();
    }
  }

  send(message: Wire.ClientMessage): boolean {
    const sent = this.isLive && this.connection.send(message);
    if (sent && message.id !== undefined) this.inFlight.add(message.id);
    return sent;
  }

  private join(): void {
    this.isLive = false;
    this.joined = null;
    this.isInside = false;
    this.inFlight.clear();
    this.joinId = `join-${++joins}`;
    this.connection.send({ type: "join", id: this.joinId, room: this.code, ...this.credential });
  }

  private receive(message: Wire.ServerMessage): void {
    const id = "id" in message ? message.id : undefined;
    if (message.type === "error" && (id ?? this.joinId) === this.joinId) {
      this.fail(message);
      return;
    }
    this.isInside ||= id === this.joinId;
    if (!this.isInside) return;
    if (message.type === "joined" && message.room !== this.code) {
      this.join(); // A `create` has taken the shared connection out of this room.
      return;
    }
    if (message.type === "room_closed" && message.room === this.code) {
      amendRoom(this.code, () => ({ credentials: [] }));
      this.close(); // Or it would join again after a drop.
    }
    // Other screens' requests are answered on the shared connection too.
    if (id !== undefined && id !== this.joinId && !this.inFlight.delete(id)) return;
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
  private keepSeat({ token, invited }: Wire.JoinedMessage, state: Wire.StateMessage): void {
    const { code, credential } = this;
    if ("token" in credential) {
      // A link that the opponent made gives way to a token of our own.
      const seat = (this.credential = { token: token ?? credential.token });
      if (!holdsToken(code, seat.token)) addCredential(code, seat);
    } else if ("key" in credential) {
      const seat = token === undefined ? null : { token };
      if (!seat && !isCancelledInvite(state))
        notify(invited ? t().seatKeptFor(invited) : t().seatTaken);
      replaceCredential(code, credential, seat);
      this.credential = seat ?? { watch: true, name: credential.name };
    }
  }

  /** An error without an id may have been any request's; joining again finds out which. */
  private fail(error: Wire.ErrorMessage): void {
    if (error.id === undefined || isTransient(error)) {
      this.outage.value = error;
      this.connection.drop();
    } else {
      this.close();
      this.listener.onRefused(error);
    }
  }
}
