// An event's results for a spreadsheet.
#pragma once

#include <string>

#include "server/clubs/round_robin.hpp"

namespace kono::clubs {

/// A row for each entrant, best first: their standing, their row's number, and their points against each row.
[[nodiscard]] std::string results_csv(const RoundRobin& table, std::span<const std::string> names,
                                      bool in_korean = false);

}  // namespace kono::clubs
