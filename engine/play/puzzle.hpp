// Draws "win in N" puzzles from the table.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/support/random.hpp"
#include "engine/table/table.hpp"

namespace kono::engine {

struct Puzzle {
  Position position;
  Move solution;  ///< The only move that wins so soon.
};

/// Looks for a position in which the side to move has a choice, and wins with its `moves`th move against the best
/// defence. The same seed gives the same puzzle. It reads one row of the table at a time, so that a server can do other
/// work in between.
class PuzzleSearch {
 public:
  PuzzleSearch(int moves, std::uint64_t seed);

  /// True once the search is over.
  [[nodiscard]] bool step(Table& table);
  /// Nothing if the variant has no puzzle so long.
  [[nodiscard]] const std::optional<Puzzle>& result() const { return found_; }

 private:
  int plies_;
  Random random_;
  int first_block_;
  int first_within_;  ///< The row at which each block is begun.
  int rows_tried_ = 0;
  std::optional<Puzzle> found_;
};

/// All of a PuzzleSearch's steps at once.
[[nodiscard]] std::optional<Puzzle> find_puzzle(Table& table, int moves, std::uint64_t seed);

}  // namespace kono::engine
