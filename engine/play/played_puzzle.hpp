// Finds puzzles in games between the weaker bots, whose positions look like those that people reach.
#pragma once

#include <cstdint>
#include <optional>

#include "common/game.hpp"
#include "common/puzzle_kind.hpp"
#include "engine/play/puzzle.hpp"

namespace kono::engine {

/// The same seed gives the same puzzle. Each step plays one ply, so that a server can do other work in between.
class PlayedPuzzleSearch {
 public:
  PlayedPuzzleSearch(PuzzleKind kind, int moves, std::uint64_t seed);

  /// True once the search is over.
  [[nodiscard]] bool step(Table& table);
  /// Nothing if none of the games had such a position.
  [[nodiscard]] const std::optional<Puzzle>& result() const { return found_; }

 private:
  [[nodiscard]] std::optional<Puzzle> puzzle_at(Table& table, const Position& position) const;
  [[nodiscard]] Move next_move(Table& table);

  PuzzleKind kind_;
  int plies_;
  Random random_;
  Theme wanted_;  ///< Chosen by the seed, or most puzzles would have the commoner theme.
  std::optional<Game> game_;
  int games_ = 0;
  std::optional<Puzzle> found_;
};

}  // namespace kono::engine
