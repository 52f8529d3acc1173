// The routes under /api/ about rooms, games, positions and records.
#pragma once

#include <string_view>

#include "server/http/directory.hpp"
#include "server/http/message.hpp"
#include "server/solver/analyst.hpp"

namespace kono::http {

/// `route` is the path after `/api/`.
void serve_api(std::string_view route, const Request& request, const Directory& directory, solver::Analyst& analyst,
               const Respond& respond);

}  // namespace kono::http
