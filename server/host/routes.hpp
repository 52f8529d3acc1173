// The routes under /api/host/, which need the host's key.
#pragma once

#include "server/host/backups.hpp"
#include "server/host/host.hpp"
#include "server/host/key.hpp"
#include "server/http/router.hpp"
#include "server/notify/notifier.hpp"

namespace kono::host {

struct Services {
  core::Core& core;
  players::Players& players;
  chat::Chat& chat;
  rooms::Rooms& rooms;
  notify::Notifier& notifier;
  Host& host;
  Backups& backups;
  KeyFile key;
};

[[nodiscard]] http::Routes routes(const Services& services);

}  // namespace kono::host
