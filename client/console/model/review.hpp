// What the server's solver says of a position or of a finished game, and the words for it.
#pragma once

#include <optional>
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
  /// One for each ply that was judged.
  std::vector<proto::Choice> choices;
  /// The player's side, if they are known to have played it.
  std::optional<Side> own;

  [[nodiscard]] Position position_at(int ply) const;
  [[nodiscard]] Evaluation evaluation_at(int ply, Side side) const;
  [[nodiscard]] proto::Accuracy accuracy(Side side) const;
  /// The last mistake, if the game ended as best play from there would have. Otherwise it is null.
  [[nodiscard]] const Mistake* deciding() const;
  /// What a player who did not win has most to learn from: their shortest missed win, or else their deciding mistake.
  [[nodiscard]] const Mistake* lesson() const;
  /// The mistake to show first. It is null only if there is none.
  [[nodiscard]] const Mistake* highlight() const;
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
/// "You missed a win at move 18." The review must have a lesson.
[[nodiscard]] std::string describe_lesson(const Review& review);
/// "3 of 9 moves are safe.", or nothing where the choice after so many plies did not matter.
[[nodiscard]] std::string describe_choice(const Review& review, int ply);
/// "right 4 of 5", or nothing if no choice mattered.
[[nodiscard]] std::string describe(proto::Accuracy accuracy);
/// A sentence on the share of right choices over all its games, or nothing if none mattered.
[[nodiscard]] std::string describe(const proto::Trend& trend);
/// Of the legal moves, best first.
[[nodiscard]] std::string describe_hint(const std::vector<proto::MoveEvaluation>& moves);
[[nodiscard]] std::string describe_hint(const proto::Hint& hint);
/// "a1b2 wins in 3 moves."
[[nodiscard]] std::string describe_move(const proto::MoveEvaluation& rated);

}  // namespace kono::console
