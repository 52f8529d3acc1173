// Judges positions without a table, by looking a few plies ahead in the race for the goal.
#pragma once

#include "common/rules.hpp"

namespace kono::engine {

/// Scores are for the side to move. Being one step nearer the goal than the other side is worth this much.
inline constexpr int kStepScore = 100;
/// A win on the board is worth at least this, and a step more for each ply of the search that it leaves unused.
inline constexpr int kWinScore = 1000 * kStepScore;

/// On an empty board, between two points of one colour.
[[nodiscard]] int steps_between(Point from, Point to);

/// The fewest steps in which `side` could fill its goal if nothing stood in the way.
[[nodiscard]] int steps_to_goal(const Position& position, Side side);

/// Alpha-beta search: the score after the best play of the next `depth` plies. It is exact if it is above `alpha` and
/// below `beta`, and otherwise lies on the same side of them as the true score.
[[nodiscard]] int search(const Position& position, Variant variant, int depth, int alpha = -2 * kWinScore,
                         int beta = 2 * kWinScore);

}  // namespace kono::engine
