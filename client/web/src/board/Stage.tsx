// The layout of every screen on which the board is the page.
import type { ComponentChildren } from "preact";
import type { Side } from "../net/protocol";
import { opponent } from "./notation";

interface StageProps {
  title: string;
  board: ComponentChildren;
  /** The strips above and below the board. */
  bars?: { bottom: Side; draw: (side: Side) => ComponentChildren };
  /** On a phone, shrink the board if that is what it takes not to scroll. */
  fitted?: boolean;
  children: ComponentChildren;
}

export function Stage({ title, board, bars, fitted, children }: StageProps) {
  return (
    <div class={`stage ${fitted ? "fitted" : ""} ${bars ? "" : "bare"}`}>
      <h1 class="unseen">{title}</h1>
      <div class="stage-board">
        {bars?.draw(opponent(bars.bottom))}
        {board}
        {bars?.draw(bars.bottom)}
      </div>
      <div class="panel">{children}</div>
    </div>
  );
}

export interface StatusProps {
  headline: string;
  detail?: string;
  /** A second line, which stands out more than the detail. */
  note?: ComponentChildren;
  /** Gives the words the whole width, with the buttons below them. */
  tall?: boolean;
  /** Set where changes are told through `announce`, so that they are not spoken twice. */
  silent?: boolean;
  tone?: "calm" | "go" | "ask" | "bad";
  /** Buttons that answer it. */
  children?: ComponentChildren;
}

/** What is going on, in words. A screen reader speaks each change. */
export function Status(props: StatusProps) {
  const { headline, detail, note, tall, silent, tone = "calm", children } = props;
  return (
    <div class={`status ${tone} ${tall ? "tall" : ""}`}>
      <div role={silent ? undefined : "status"}>
        <h2 tabIndex={-1}>{headline}</h2>
        {detail && <p>{detail}</p>}
        {note && <p class="note">{note}</p>}
      </div>
      <div class="buttons">{children}</div>
    </div>
  );
}
