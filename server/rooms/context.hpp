// What all rooms in memory share.
#pragma once

#include <vector>

#include "server/chat/chat.hpp"
#include "server/core/deadlines.hpp"
#include "server/rooms/bot_player.hpp"
#include "server/rooms/events.hpp"
#include "server/rooms/journal.hpp"

namespace kono::rooms {

struct Context {
  core::Core& core;
  players::Players& players;
  chat::Chat& chat;
  Bots& bots;
  core::Deadlines<Uptime> turn_deadlines;  ///< For a slow move, a first move, or a parked clock's flag.
  core::Deadlines<WallTime> invite_deadlines;
  Journal journal{core};
  Events events;
  /// These two tell this run of the server from earlier ones.
  std::int64_t run = static_cast<std::int64_t>(core.entropy()() >> 1U);
  Uptime run_began = core.now();
  std::size_t counting_down = 0;  ///< How many rooms in memory have a running clock or a deadline.
  std::vector<Room*> touched;     ///< In the present tick.

  /// A room as it is stored now.
  [[nodiscard]] std::optional<RoomRecord> read(RoomCode code);
};

}  // namespace kono::rooms
