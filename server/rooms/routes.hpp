// The routes about rooms and games.
#pragma once

#include "server/http/router.hpp"
#include "server/rooms/rooms.hpp"

namespace kono::rooms {

[[nodiscard]] proto::GameInfo describe(const Game& game);

[[nodiscard]] http::Routes routes(core::Core& core, Rooms& rooms);

}  // namespace kono::rooms
