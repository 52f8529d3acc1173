// A WebSocket that notices when it is dead and comes back by itself.
import { href } from "../app/router";
import { locked, request } from "./api";
import type { ClientMessage, ServerMessage } from "./protocol";

const PING_EVERY_MS = 10_000;
const ANSWER_WITHIN_MS = 15_000;
const ANSWER_AFTER_WAKING_MS = 4000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;

export interface Listener {
  /** Called for every new socket, which starts in no room. */
  onOpen(): void;
  onMessage(message: ServerMessage): void;
  onDrop(): void;
}

export class Connection {
  private socket: WebSocket | undefined;
  private failures = 0;
  private lastBeat = Date.now();
  private retry: number | undefined;
  private deadline: number | undefined;
  private probe: AbortController | undefined;
  private readonly heartbeat = setInterval(() => this.beat(), PING_EVERY_MS);
  private readonly lifetime = new AbortController();

  constructor(private readonly listener: Listener) {
    const { signal } = this.lifetime;
    document.addEventListener("visibilitychange", () => this.wake(), { signal });
    document.addEventListener("resume", () => this.reconnectNow(), { signal });
    addEventListener("online", () => this.wake(), { signal });
    this.open();
  }

  /** False if there is no link just now. Nothing is queued here. */
  send(message: ClientMessage): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    // Every request has an answer. Silence is counted from a request, not from the last message,
    // because a hidden tab may ping only once a minute.
    if (this.deadline === undefined) this.expectAnswer(ANSWER_WITHIN_MS);
    return true;
  }

  /** Gives up this socket, and tries another after a pause that grows while nothing succeeds. */
  drop(): void {
    this.discard();
    const pause = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    // The jitter keeps a restarted server from meeting all of its clients at once.
    this.retry = setTimeout(() => void this.reopen(), pause * (0.5 + Math.random() / 2));
    this.listener.onDrop();
  }

  close(): void {
    this.discard();
    clearInterval(this.heartbeat);
    this.lifetime.abort();
  }

  /** Firefox delays a WebSocket by up to a minute after failed ones, so HTTP finds the server first. */
  private async reopen(): Promise<void> {
    const { signal } = (this.probe = new AbortController());
    this.expectAnswer(ANSWER_WITHIN_MS);
    const { failure } = await request("server", { signal, cache: "no-store" });
    if (signal.aborted) return;
    if (failure?.code === "unreachable") this.drop();
    else this.open();
  }

  private open(): void {
    const url = new URL(href("ws"), location.href);
    const socket = new WebSocket(url.href.replace(/^http/, "ws"));
    socket.onopen = () => this.listener.onOpen();
    socket.onmessage = (event: MessageEvent<string>) =>
      this.receive(JSON.parse(event.data) as ServerMessage);
    socket.onclose = () => this.drop();
    this.socket = socket;
    this.expectAnswer(ANSWER_WITHIN_MS);
  }

  private discard(): void {
    clearTimeout(this.retry);
    this.probe?.abort();
    this.expectNothing();
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  private reconnectNow(): void {
    this.discard();
    this.listener.onDrop();
    void this.reopen();
  }

  private receive(message: ServerMessage): void {
    this.expectNothing();
    // `me` only starts a connection, and what follows it may fail again.
    if (message.type !== "error" && message.type !== "me") this.failures = 0;
    if (message.type === "error" && message.code === "password_required") locked.value = true;
    this.listener.onMessage(message);
  }

  private beat(): void {
    this.lastBeat = Date.now();
    this.send({ type: "ping" });
  }

  private wake(): void {
    if (document.hidden) return;
    // States that queued up during a sleep have outdated clocks, so even a live link is replaced.
    const slept = Date.now() - this.lastBeat > PING_EVERY_MS + ANSWER_AFTER_WAKING_MS;
    this.lastBeat = Date.now();
    if (!slept && this.send({ type: "ping" })) this.expectAnswer(ANSWER_AFTER_WAKING_MS);
    else this.reconnectNow();
  }

  private expectAnswer(withinMs: number): void {
    clearTimeout(this.deadline);
    this.deadline = setTimeout(() => this.drop(), withinMs);
  }

  private expectNothing(): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
  }
}
