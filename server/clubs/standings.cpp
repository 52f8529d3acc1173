#include "server/clubs/standings.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

namespace kono::clubs {

double points_for(Side side, const Result& result) {
  if (!result.winner) return 0.5;
  return *result.winner == side ? 1 : 0;
}

std::vector<Standing> standings_of(const RoundRobin& table) {
  std::vector<Standing> standings(table.entrants.size());
  for (EntrantIndex index = 0; index < standings.size(); ++index) standings[index].entrant = index;

  const auto for_each_score = [&](auto count) {
    for (const auto& [game, room, entrants, result] : table.meetings) {
      if (!result) continue;
      for (const Side side : kSides) {
        count(standings[entrants[side]], standings[entrants[opponent(side)]], points_for(side, *result));
      }
    }
  };
  for_each_score([](Standing& own, const Standing& /*other*/, double points) {
    ++own.games;
    own.points += points;
    if (points == 1) ++own.wins;
  });
  for_each_score([](Standing& own, const Standing& other, double points) { own.tie_break += points * other.points; });

  const auto merit = [](const Standing& each) { return std::tuple{each.points, each.tie_break, each.wins}; };
  std::ranges::stable_sort(standings, std::greater{}, merit);
  for (std::size_t row = 0; row < standings.size(); ++row) {
    const bool tied = row > 0 && merit(standings[row]) == merit(standings[row - 1]);
    standings[row].rank = tied ? standings[row - 1].rank : static_cast<int>(row) + 1;
  }
  return standings;
}

}  // namespace kono::clubs
