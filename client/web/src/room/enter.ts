// The room on the screen: the room itself, its board's input, and what is told of each change.
import { announce } from "../app/Announcer";
import type { Failure } from "../net/api";
import { roomOnScreen } from "../outbox/delivery";
import { takeOver } from "../outbox/outbox";
import { t } from "../text";
import { announceChanges } from "./announcements";
import { MoveInput } from "./move-input";
import { Room } from "./room";
import type { Credential } from "./seats";

export interface Entered {
  room: Room;
  moveInput: MoveInput;
  leave: () => void;
}

export function enterRoom(
  code: string,
  credentials: readonly Credential[],
  onRefused: (failure: Failure, credential?: Credential) => void,
): Entered {
  roomOnScreen.value = code;
  takeOver();
  const room = new Room(code, credentials, {
    isOnScreen: true,
    onRefused,
    onChange(before, after) {
      const dropped = before && moveInput.onChange(before, after);
      announceChanges(before, after, room);
      if (dropped) announce(t().premoveDropped(dropped));
    },
    onMoveNotSent: () => moveInput.cancelPremove(),
  });
  const moveInput: MoveInput = new MoveInput(room);

  function leave() {
    room.close();
    roomOnScreen.value = null;
  }
  return { room, moveInput, leave };
}
