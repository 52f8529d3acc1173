// What the table says about each move of a position, and about a game that was played.
#pragma once

#include <optional>
#include <span>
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

[[nodiscard]] int count_moves(std::span<const MoveValue> moves, Outcome outcome);

/// A move that threw away a win or a draw. Winning more slowly is no mistake.
struct Mistake {
  int ply;  ///< Counting from 1.
  Side side;
  Move move;
  Value before;  ///< What the position was worth to the mover.
  Value after;   ///< What the move was worth.
  std::vector<Move> best;
};

/// What the mover had to choose from at one ply. A move is safe if it is no mistake, so in a lost position all are.
struct Choice {
  int safe = 0;
  int legal = 0;

  [[nodiscard]] bool matters() const { return safe < legal; }
  friend bool operator==(const Choice&, const Choice&) = default;
};

/// How many of one side's choices mattered, and how many of those it got right.
struct Accuracy {
  int mattered = 0;
  int right = 0;

  friend bool operator==(const Accuracy&, const Accuracy&) = default;
};

struct Review {
  std::vector<Value> values;    ///< Of the start and of the position after each ply, for the side to move.
  std::vector<Choice> choices;  ///< One for each ply.
  std::vector<Mistake> mistakes;
  BySide<Accuracy> accuracy;
  /// The ply of the last mistake, if the game ended as best play from there would have. A game that was lost on time
  /// in a drawn position, say, was decided by no move.
  std::optional<int> decided_at;
};

/// Reviews a game one position at a time, so that a server can do other work in between.
class Reviewer {
 public:
  explicit Reviewer(Game game) : game_{std::move(game)}, position_{game_.start()} {}

  /// True once the result is complete. The table must be that of the game's variant.
  [[nodiscard]] bool step(Table& table);
  [[nodiscard]] const Review& result() const { return review_; }

 private:
  void judge(int ply, std::span<const MoveValue> ranked);

  Game game_;
  Position position_;  ///< The last one that has a value in the review.
  Review review_;
};

/// All of a Reviewer's steps at once.
[[nodiscard]] Review review(Table& table, const Game& game);

}  // namespace kono::engine
