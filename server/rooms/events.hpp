// What rooms tell the other features.
#pragma once

#include <optional>

#include "common/board.hpp"
#include "server/core/events.hpp"

namespace kono::rooms {

class Room;

// `by` is the side whose request brought it about. There is none if a timer, the host or another feature did.

/// A room has been made whose free seat is kept for one player.
struct Invited {
  const Room& room;
};
struct GameStarted {
  Room& room;
  std::optional<Side> by;
};
/// A move was played or taken back, and the game goes on.
struct TurnChanged {
  const Room& room;
  std::optional<Side> by;
};
struct OfferMade {
  const Room& room;
};
struct GameEnded {
  const Room& room;
  std::optional<Side> by;
};
/// A seat has passed to a player, from another or from a guest. A guest's earlier games in the room go with it.
struct SeatTransferred {
  const Room& room;
  Side side;
};
/// This follows each of the above, and any other change that a list of games would show.
struct RoomChanged {
  const Room& room;
};
/// A seat has gained its first connection or lost its last.
struct PresenceChanged {
  const Room& room;
};
/// Its game has ended by then, and its rows are gone.
struct RoomDeleted {
  const Room& room;
};

using Events = core::Events<Invited, GameStarted, TurnChanged, OfferMade, GameEnded, SeatTransferred, RoomChanged,
                            PresenceChanged, RoomDeleted>;

}  // namespace kono::rooms
