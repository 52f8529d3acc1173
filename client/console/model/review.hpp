// What the server's solver says of a position or of a finished game, and the words for it.
#pragma once

#include <string>
#include <vector>

#include "common/game.hpp"
#include "proto/bodies.hpp"

namespace kono::console {

using proto::Evaluation;
using proto::Mistake;
using proto::Value;

struct Review {
  BySide<std::string> names;
  Game game;
  /// For the side to move, after each number of plies from 0 to the game's length. Empty if no solver was at hand.
  std::vector<Evaluation> evaluations;
  /// In order, and each within the game.
  std::vector<Mistake> mistakes;

  [[nodiscard]] Position position_at(int ply) const;
  [[nodiscard]] Evaluation evaluation_at(int ply, Side side) const;
};

/// Checks that `game` is legal, and that the solver's `review` fits it.
[[nodiscard]] Expected<Review> make_review(const proto::GameInfo& game, proto::Review review);

/// Adds what the solver says of the position after as many plies as `review` has evaluations so far.
void add_analysis(Review& review, const proto::Analysis& analysis);

/// How the game ended, or that it has not.
[[nodiscard]] std::string ending_of(const Review& review);
/// "3. a2b1" or "3... b3a2", for the ply with this index from 0.
[[nodiscard]] std::string numbered(const Game& game, int index);
/// "White wins in 3 moves" or "A draw".
[[nodiscard]] std::string describe_evaluation(const Review& review, int ply);
[[nodiscard]] std::string describe_mistake(const Review& review, const Mistake& mistake);
/// Of the legal moves, best first.
[[nodiscard]] std::string describe_hint(const std::vector<proto::MoveEvaluation>& moves);
[[nodiscard]] std::string describe_hint(const proto::Hint& hint);
/// "a1b2 wins in 3 moves."
[[nodiscard]] std::string describe_move(const proto::MoveEvaluation& rated);

}  // namespace kono::console
