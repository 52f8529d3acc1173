// One connection's place in a room, as a player or a spectator, retaken after every drop.
import { signal } from "@preact/signals";
import { notify } from "../app/Toast";
import { UNREACHABLE, type Failure } from "../net/api";
import { Connection } from "../net/connection";
import type { ClientMessage, ErrorMessage, JoinedMessage, Role } from "../net/protocol";
import type { ServerMessage } from "../net/protocol";
import { isTransient } from "../net/queries";
import { t } from "../text";
import { replaceCredential, type Credential } from "./seats";

const JOIN_ID = "join";

interface Listener {
  onMessage(message: ServerMessage): void;
  /** The server will not have us on these terms, however often we ask. */
  onRefused(failure: Failure): void;
}

export class RoomConnection {
  /** Null until first admitted. */
  readonly role = signal<Role | null>(null);
  /** Why we are not in the room just now; null while we are, and during the first attempt. */
  readonly outage = signal<Failure | null>(null);
  private admitted = false;
  private readonly connection: Connection;

  constructor(
    private readonly code: string,
    private credential: Credential | { watch: true; name: string },
    private readonly host: Listener,
  ) {
    this.connection = new Connection(
      {
        onOpen: () =>
          this.connection.send({ type: "join", id: JOIN_ID, room: code, ...this.credential }),
        onMessage: (message) => this.receive(message),
        onDrop: () => {
          this.admitted = false;
          this.outage.value ??= UNREACHABLE;
        },
      },
      code,
    );
  }

  get token(): string | null {
    return "token" in this.credential ? this.credential.token : null;
  }

  send(message: ClientMessage): boolean {
    return this.admitted && this.connection.send(message);
  }

  close(): void {
    this.connection.close();
  }

  private receive(message: ServerMessage): void {
    if (message.type === "error" && !this.admitted) {
      this.turnedAway(message);
      return;
    }
    if (message.type === "joined") this.admit(message);
    this.host.onMessage(message);
  }

  private admit({ side, token }: JoinedMessage): void {
    if ("key" in this.credential) {
      const seat = token === undefined ? null : { token };
      if (!seat) notify(t().seatTaken);
      replaceCredential(this.code, this.credential, seat);
      this.credential = seat ?? { watch: true, name: this.credential.name };
    }
    this.admitted = true;
    this.role.value = side;
    this.outage.value = null;
  }

  private turnedAway(error: ErrorMessage): void {
    if (error.id !== JOIN_ID || isTransient(error)) {
      this.outage.value = error;
      this.connection.drop();
      return;
    }
    this.close();
    if (!("watch" in this.credential)) replaceCredential(this.code, this.credential, null);
    this.host.onRefused(error);
  }
}
