// The server's features, and which of them handles each request.
#pragma once

#include "server/clubs/clubs.hpp"
#include "server/history/history.hpp"
#include "server/metrics/metrics.hpp"
#include "server/notify/notifier.hpp"
#include "server/players/links.hpp"
#include "server/rooms/lobby.hpp"
#include "server/rooms/rooms.hpp"

namespace kono::app {

struct Repositories {
  [[nodiscard]] static Repositories in(auto& store) {
    return {&store.players(), &store.rooms(), &store.history(), &store.clubs(), &store.notices()};
  }

  players::Repository* players = nullptr;
  rooms::Repository* rooms = nullptr;
  history::Repository* history = nullptr;
  clubs::Repository* clubs = nullptr;
  notify::Repository* notices = nullptr;
};

/// Plugs itself into the core. It touches no socket and no SQL, so tests run it in virtual time.
struct Features {
  /// `sender` is null on a server that sends no notifications.
  Features(core::Core& core, const Repositories& repositories, rooms::Bots& bots, notify::Sender* sender,
           guard::Limiter& limiter);

  players::Players players;
  players::Links links;
  rooms::Rooms rooms;
  history::History history;
  clubs::Clubs clubs;
  notify::Notifier notifier;
  rooms::Lobby lobby;
  metrics::Metrics metrics;
};

}  // namespace kono::app
