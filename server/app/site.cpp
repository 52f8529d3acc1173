#include "server/app/site.hpp"

#include "server/clubs/routes.hpp"
#include "server/history/routes.hpp"
#include "server/host/routes.hpp"
#include "server/players/routes.hpp"
#include "server/rooms/routes.hpp"
#include "server/solver/routes.hpp"

namespace kono::app {

http::Routes all_routes(const Site& site) {
  core::Core& core = site.core;
  Features& features = site.features;
  const host::KeyFile key{core.store().file().settings().folder};
  const auto event_of = [&core](rooms::GameId game) { return clubs::event_title(core.database(), game); };

  http::Routes all;
  const auto add = [&](const http::Routes& routes) { all.insert(all.end(), routes.begin(), routes.end()); };
  add(host::routes(
      {core, features.players, features.chat, features.rooms, features.notifier, features.host, site.backups, key}));
  add(players::routes(core, features.players));
  add(rooms::routes(core, features.rooms));
  add(history::routes(core, features.players, features.rooms, features.history, event_of));
  add(clubs::routes(features.clubs));
  add(solver::routes({core, features.players, features.rooms, site.analyst}));
  // These come last, because each ends with a pattern that matches all the rest.
  add(status_routes(site));
  add(page_routes(site));
  return all;
}

}  // namespace kono::app
