// The server's features, and which of them handles each request.
#pragma once

#include "server/app/metrics.hpp"
#include "server/history/history.hpp"
#include "server/host/host.hpp"
#include "server/notify/notifier.hpp"
#include "server/rooms/lobby.hpp"

namespace kono::app {

/// Plugs itself into the core. It touches no socket and reads no clock, so tests run it in virtual time.
struct Features {
  /// `sender` is null on a server that sends no notifications.
  Features(core::Core& core, rooms::Bots& bots, notify::Sender* sender, const http::Links& site_links);

  players::Players players;
  players::Links links;
  chat::Chat chat;
  rooms::Rooms rooms;
  rooms::Lobby lobby;
  history::History history;
  clubs::Clubs clubs;
  notify::Notifier notifier;
  host::Host host;
  Metrics metrics;
};

}  // namespace kono::app
