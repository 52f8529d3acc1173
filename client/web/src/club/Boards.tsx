// Small live boards of a club's games, each of which opens its room.
import type { ComponentChildren } from "preact";
import { href } from "../app/router";
import { sideToMove } from "../board/notation";
import { Diagram } from "../board/Picture";
import { StoneDot } from "../board/PlayerBar";
import type { ClubBoard, Side } from "../net/protocol";
import { isOurs } from "./live-club";
import { Name } from "./Name";

function Board({ board }: { board: ClubBoard }) {
  const { room, players, position, last } = board;
  const name = (side: Side) => (
    <p class={side === sideToMove(position) ? "seat to-move" : "seat"}>
      <StoneDot side={side} /> <Name>{players[side].name}</Name>
    </p>
  );
  return (
    <a href={href(isOurs(board) ? `r/${room}` : `r/${room}?watch`)}>
      {name("white")}
      <Diagram position={position} bottom="black" last={last} />
      {name("black")}
    </a>
  );
}

export function Boards(props: {
  boards: readonly ClubBoard[];
  /** What goes under a board. */
  tools?: (board: ClubBoard) => ComponentChildren;
}) {
  return (
    <ul class="live-boards">
      {props.boards.map((board) => (
        <li key={board.room}>
          <Board board={board} />
          {props.tools?.(board)}
        </li>
      ))}
    </ul>
  );
}
