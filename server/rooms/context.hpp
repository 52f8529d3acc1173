// What all rooms in memory share, and where each leaves its effects.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "server/players/players.hpp"
#include "server/rooms/bot_player.hpp"
#include "server/rooms/repository.hpp"

namespace kono::rooms {

class Room;

/// Reported before the commit, so whatever a listener stores about it is stored together with it. If that commit
/// fails, the listener's feature is told to reload like any other.
enum class Event : std::uint8_t {
  loaded,  ///< Into memory, whether from the database or because it is new.
  game_started,
  turn_changed,  ///< Also follows `game_started`.
  game_ended,
  changed,  ///< In any other way that a list of games shows: it is new, an offer came or went, or a seat has a new
            ///< player.
  presence_changed,
  deleted,   ///< By the host. Its game has ended by then.
  unloaded,  ///< The room is destroyed after this, which comes after the commit.
};

using Listener = std::function<void(Event, const Room&)>;

struct Context {
  core::Core& core;
  Repository& repository;
  players::Players& players;
  Bots& bots;
  std::vector<Listener> listeners;
  std::size_t counting_down = 0;  ///< How many rooms in memory have a running clock or a deadline.

  // The present tick.
  Changes changes;
  std::vector<Room*> touched;

  void report(Event event, const Room& room) const {
    for (const Listener& listener : listeners) core.require([&] { listener(event, room); });
  }
};

}  // namespace kono::rooms
