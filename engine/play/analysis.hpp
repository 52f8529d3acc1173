// What the table says about each move of a position, and about a game that was played.
#pragma once

#include <utility>
#include <vector>

#include "common/game.hpp"
#include "engine/table/table.hpp"

namespace kono::engine {

/// A move's value is for the side that plays it, counted from before the move.
struct MoveValue {
  Move move;
  Value value;
};

/// Every legal move, best first and otherwise in alphabetical order. Empty for a finished position.
[[nodiscard]] std::vector<MoveValue> rank_moves(Table& table, const Position& position);

/// Those that share the best value.
[[nodiscard]] std::vector<Move> best_moves(Table& table, const Position& position);

/// A move that threw away a win or a draw. Winning more slowly is no mistake.
struct Mistake {
  int ply;  ///< Counting from 1.
  Side side;
  Move move;
  Value before;  ///< What the position was worth to the mover.
  Value after;   ///< What the move was worth.
  std::vector<Move> best;
};

struct Review {
  std::vector<Value> values;  ///< Of the start and of the position after each ply, for the side to move.
  std::vector<Mistake> mistakes;
};

/// Reviews a game one position at a time, so that a server can do other work in between.
class Reviewer {
 public:
  explicit Reviewer(Game game) : game_{std::move(game)}, position_{game_.start()} {}

  /// True once the result is complete. The table must be that of the game's variant.
  [[nodiscard]] bool step(Table& table);
  [[nodiscard]] const Review& result() const { return review_; }

 private:
  Game game_;
  Position position_;  ///< The last one that has a value in the review.
  Review review_;
};

/// All of a Reviewer's steps at once.
[[nodiscard]] Review review(Table& table, const Game& game);

}  // namespace kono::engine
