// The routes that study positions, records and games.
#pragma once

#include "server/http/router.hpp"
#include "server/rooms/rooms.hpp"
#include "server/solver/analyst.hpp"

namespace kono::solver {

struct Services {
  core::Core& core;
  players::Players& players;
  rooms::Rooms& rooms;
  Analyst& analyst;
};

[[nodiscard]] http::Routes routes(const Services& services);

}  // namespace kono::solver
