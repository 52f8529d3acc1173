// The server's features, and which of them handles each request.
#pragma once

#include "server/history/history.hpp"
#include "server/lobby/lobby.hpp"
#include "server/metrics/metrics.hpp"
#include "server/players/links.hpp"
#include "server/rooms/rooms.hpp"

namespace kono::app {

struct Repositories {
  [[nodiscard]] static Repositories in(auto& store) { return {&store.players(), &store.rooms(), &store.history()}; }

  players::Repository* players = nullptr;
  rooms::Repository* rooms = nullptr;
  history::Repository* history = nullptr;
};

/// Plugs itself into the core. It touches no socket and no SQL, so tests run it in virtual time.
struct Features {
  Features(core::Core& core, const Repositories& repositories, rooms::Bots& bots, guard::Limiter& limiter);

  players::Players players;
  players::Links links;
  rooms::Rooms rooms;
  history::History history;
  lobby::Lobby lobby;
  metrics::Metrics metrics;
};

}  // namespace kono::app
