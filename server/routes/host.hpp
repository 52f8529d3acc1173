// The host's routes, and what their handlers may use.
#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "server/host/host.hpp"
#include "server/host/key.hpp"
#include "server/http/router.hpp"

namespace kono::routes {

struct HostServices {
  host::Host& host;
  host::KeyFile key;
  const http::Links& links;
  core::Core& core;
  guard::Limiter& limiter;
  std::filesystem::path data_dir;
  /// False if one is being made already. Otherwise its argument gets the file, later and on any thread.
  std::function<bool(std::function<void(Expected<Descriptor>)>)> start_backup;
};

/// They go before all other routes. The handlers refer to `services`.
[[nodiscard]] std::vector<http::Route> host_routes(const HostServices& services);

}  // namespace kono::routes
