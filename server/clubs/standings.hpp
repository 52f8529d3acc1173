// The table of an event: points, tie-breaks and ranks.
#pragma once

#include <vector>

#include "server/clubs/round_robin.hpp"

namespace kono::clubs {

/// Sums of halves and quarters are exact in a double, so they can be compared.
struct Standing {
  EntrantIndex entrant = 0;
  int games = 0;
  double points = 0;
  double tie_break = 0;  ///< Sonneborn-Berger: the points of those beaten, and half the points of those drawn with.
  int wins = 0;
  int rank = 0;  ///< From 1, and shared by those who are equal in points, tie-break and wins.
};

[[nodiscard]] double points_for(Side side, const Result& result);

/// Of finished games only. Best first, and equals in the order in which they entered.
[[nodiscard]] std::vector<Standing> standings_of(const RoundRobin& table);

}  // namespace kono::clubs
