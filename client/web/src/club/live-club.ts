// The club that this tab follows: what the server last said of it. It asks again after every drop.
import { computed, signal } from "@preact/signals";
import { useLayoutEffect, useState } from "preact/hooks";
import { newKey } from "../app/storage";
import { notify } from "../app/Toast";
import type { Failure } from "../net/api";
import { CHAT_LINES_KEPT } from "../net/limits";
import type * as Wire from "../net/protocol";
import { isTransient } from "../net/queries";
import { pending, post } from "../outbox/outbox";
import { listen, me, reconnect, send } from "../player/session";
import { words } from "./words";

const MOST_BOARDS_SENT = 64;

/** To join makes the player a member, and to watch does not. */
type Part = "join" | "watch";

const playersAt = ({ players }: Wire.ClubBoard) => [players.black.player, players.white.player];

export function isOurs(board: Wire.ClubBoard): boolean {
  return playersAt(board).some((player) => player === me.value?.player);
}

export function newsText({ news, name, text }: Wire.ClubLine): string {
  return (news && words().news[news]?.(name, text)) ?? "";
}

export class LiveClub {
  /** Null until the server has let us in. */
  readonly info = signal<Wire.ClubMessage | null>(null);
  readonly boards = signal<readonly Wire.ClubBoard[]>([]);
  readonly chat = signal<readonly Wire.ClubLine[]>([]);
  readonly unconfirmed = computed(() =>
    pending.value.flatMap(({ id, request }) =>
      request.type === "club_chat" && request.club === this.code ? { id, text: request.text } : [],
    ),
  );
  readonly draft = signal("");
  /** Why the server did not let us in. */
  readonly failure = signal<Failure | undefined>(undefined);
  readonly gone = signal<Wire.ClubGoneMessage | null>(null);
  readonly self = computed(() => this.member(me.value?.player));

  // These change when a game starts or ends, and not at each move as `boards` does.
  readonly rooms = computed(() => this.boards.value.map(({ room }) => room).join());
  readonly playing = computed(() => this.boards.value.flatMap(playersAt).join());
  /** It changes at each move of an event's game. Where some boards are left out, any update may be one. */
  readonly eventMoves = computed(() => {
    const boards = this.boards.value.filter(({ in_event }) => in_event);
    if (boards.length >= MOST_BOARDS_SENT) return newKey();
    return boards.map(({ room, position }) => room + position).join();
  });
  /** When a timed event ends, by this device's clock. */
  readonly eventEndsAt = signal<number | undefined>(undefined);

  private readonly joinId = newKey();
  /** Until the answer to `club_join`, messages may be about the club that was followed before. */
  private isFollowing = false;
  private isJoiningAnew = false;
  private stopListening: () => void;

  constructor(
    private readonly firstCode: string,
    private readonly part: Part,
  ) {
    this.stopListening = this.follow();
  }

  /** It changes when an organiser replaces the link. */
  get code(): string {
    return this.info.peek()?.club ?? this.firstCode;
  }

  member(player: string | undefined): Wire.ClubMember | undefined {
    return this.info.value?.members.find((member) => member.player === player);
  }

  say(text: string): void {
    post({ id: newKey(), request: { type: "club_chat", club: this.code, text } });
  }

  /** Joins as a newcomer, although the player's place has gone to another device. */
  joinAnew(): void {
    if (this.isJoiningAnew) return;
    this.isJoiningAnew = true;
    this.stopListening = this.follow();
  }

  close(): void {
    this.stopListening();
    send({ type: "club_unfollow" });
  }

  private follow(): () => void {
    const request = { type: "club_join", id: this.joinId, watch: this.part === "watch" } as const;
    this.isFollowing = false;
    return listen({
      onOpen: () => send({ ...request, club: this.code, anew: this.isJoiningAnew }),
      onMessage: (message) => this.receive(message),
      onDrop: () => (this.isFollowing = false),
    });
  }

  private receive(message: Wire.ServerMessage): void {
    if ("id" in message && message.id === this.joinId) this.joinAnswered(message);
    if (!this.isFollowing) return;

    if (message.type === "club") this.update(message);
    else if (message.type === "club_boards") this.boards.value = message.boards;
    else if (message.type === "club_chat") {
      this.chat.value = [...this.chat.value, message].slice(-CHAT_LINES_KEPT);
      if (message.news) notify(newsText(message));
    } else if (message.type === "club_gone" && message.club === this.code) {
      this.stopListening(); // Or the next connection would make us a member again.
      this.gone.value = message;
    }
  }

  private joinAnswered(answer: Wire.ServerMessage): void {
    const failure = answer.type === "error" ? answer : undefined;
    this.failure.value = failure;
    this.gone.value = null;
    this.isFollowing = !failure;
    this.isJoiningAnew = false;
    if (failure && isTransient(failure)) reconnect();
    else if (failure) this.stopListening();
  }

  private update(info: Wire.ClubMessage): void {
    // An event that is the same keeps its object, so that its thousands of cells are not drawn again.
    const known = this.info.value?.event ?? null;
    const lasting = (event: Wire.EventInfo | null) => JSON.stringify({ ...event, ends_in_ms: 0 });
    const isSame = lasting(known) === lasting(info.event);
    const left = info.event?.ends_in_ms;
    this.eventEndsAt.value = left === undefined ? undefined : Date.now() + left;
    this.info.value = { ...info, event: isSame ? known : info.event };
    if (info.chat) this.chat.value = info.chat;
  }
}

/** Follows a club for as long as the component is shown. */
export function useLiveClub(code: string | undefined, part: Part): LiveClub | undefined {
  const [club, setClub] = useState<LiveClub>();
  useLayoutEffect(() => {
    const followed = code === undefined ? undefined : new LiveClub(code, part);
    setClub(followed);
    return () => followed?.close();
  }, [code, part]);
  return club;
}

/** What the parts of a club's screens are given. `info` is the value of `club.info`. */
export interface ClubProps {
  club: LiveClub;
  info: Wire.ClubMessage;
}
