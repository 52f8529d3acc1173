// Every HTTP route, and what their handlers may use.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/clubs/clubs.hpp"
#include "server/history/history.hpp"
#include "server/http/router.hpp"
#include "server/metrics/metrics.hpp"
#include "server/rooms/rooms.hpp"
#include "server/solver/analyst.hpp"

namespace kono::routes {

struct Services {
  const http::Settings& settings;
  core::Core& core;
  guard::Limiter& limiter;
  const std::string& secret;  ///< The database's.
  players::Players& players;
  rooms::Rooms& rooms;
  history::History& history;
  clubs::Clubs& clubs;
  const metrics::Metrics& metrics;
  solver::Analyst& analyst;
  bool has_solver = true;
  std::optional<std::string> push_key;
  std::function<bool()> can_store;
};

/// The handlers refer to `services`.
[[nodiscard]] std::vector<http::Route> all_routes(const Services& services);

}  // namespace kono::routes
