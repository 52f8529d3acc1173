// All that the server offers over HTTP.
#pragma once

#include <optional>
#include <string>

#include "server/app/features.hpp"
#include "server/host/backups.hpp"
#include "server/http/router.hpp"
#include "server/solver/analyst.hpp"

namespace kono::app {

struct Site {
  const http::Settings& settings;
  core::Core& core;
  Features& features;
  solver::Analyst& analyst;
  host::Backups& backups;
  bool has_solver = true;
  bool is_private = false;  ///< A console started it for one user of this machine.
  std::optional<std::string> push_key;
};

/// The handlers refer to `site`.
[[nodiscard]] http::Routes all_routes(const Site& site);

// The routes that belong to no feature.
[[nodiscard]] http::Routes status_routes(const Site& site);
[[nodiscard]] http::Routes page_routes(const Site& site);

}  // namespace kono::app
