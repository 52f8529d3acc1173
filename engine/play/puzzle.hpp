// Puzzles and their themes, and a search for "win in N" among all the boards in the table.
#pragma once

#include <cstdint>
#include <optional>

#include "common/enum.hpp"
#include "engine/support/random.hpp"
#include "engine/table/table.hpp"

namespace kono::engine {

struct Puzzle {
  Position position;
  Move solution;  ///< Better than every other move.
};

/// How a game is won: by filling a goal that still holds a defender, or with all seven pieces.
KONO_ENUM(Theme, blockade, race);

/// How best play ends: from the puzzle if that is won, and otherwise after the best of its wrong moves. Where best
/// moves tie, the first in alphabetical order is followed.
[[nodiscard]] Theme theme_of(Table& table, const Puzzle& puzzle);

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

/// Runs a PuzzleSearch or a PlayedPuzzleSearch to its end.
template <class Search>
[[nodiscard]] std::optional<Puzzle> find_puzzle(Table& table, Search search) {
  while (!search.step(table)) continue;
  return search.result();
}

}  // namespace kono::engine
