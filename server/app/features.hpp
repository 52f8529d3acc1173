// The server's features, and which of them handles each request.
#pragma once

#include "server/lobby/lobby.hpp"
#include "server/metrics/metrics.hpp"
#include "server/rooms/rooms.hpp"

namespace kono::app {

/// Plugs itself into the core. It touches no socket and no SQL, so tests run it in virtual time.
struct Features {
  Features(core::Core& core, rooms::Repository& repository, rooms::Bots& bots, guard::Limiter& limiter);

  rooms::Rooms rooms;
  lobby::Lobby lobby;
  metrics::Metrics metrics;
};

}  // namespace kono::app
