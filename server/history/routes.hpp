// The routes that list a player's games and scores, and give their games as records.
#pragma once

#include <functional>

#include "server/history/history.hpp"
#include "server/http/router.hpp"

namespace kono::history {

/// Gives the name of the event that a game was played in, or nothing.
using EventOfGame = std::function<std::string(rooms::GameId)>;

[[nodiscard]] http::Routes routes(core::Core& core, players::Players& players, rooms::Rooms& rooms, History& history,
                                  const EventOfGame& event_of);

}  // namespace kono::history
