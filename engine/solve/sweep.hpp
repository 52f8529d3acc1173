// The solver's inner loops: from the positions that Black wins in n plies to those won in n + 1.
//
// A step on the even points keeps the column, and so carries a whole word of positions at once. A step on the odd
// points stays within one row, which fits the nearest cache, so no transpose is needed. The loops are compiled twice,
// and AVX2 is chosen at run time where there is any. The table is the same either way.
#pragma once

#include <cstdint>
#include <memory>

#include "engine/solve/graph.hpp"

namespace kono::engine {

enum class Instructions : std::uint8_t { portable, avx2 };

/// The fastest set that this processor runs.
[[nodiscard]] Instructions best_instructions();

/// Holds every win for Black found so far. Threads may work on different bands at once, with the same side to move.
class Sweep {
 public:
  Sweep(Variant variant, Instructions instructions, int threads);

  /// Records and returns the positions in a band where Black has already won. Every band starts with this.
  [[nodiscard]] Band mark_finished(int band);
  /// How many boards in a band either side has already won.
  [[nodiscard]] std::uint64_t count_over(int band) const;

  /// Records and returns the new wins in a band with `turn` to move. `last` holds the previous ply's, with the other
  /// side to move. Call it for White before Black: White's call must not see Black's wins of the same ply.
  [[nodiscard]] Band advance(int band, Side turn, const Frontier& last);

 private:
  Band advance_portable(int band, Side turn, const Frontier& last);
  Band advance_avx2(int band, Side turn, const Frontier& last);

  bool mark_candidates(int row, Side turn, const Frontier& last, BitRow& candidates) const;
  void keep_black_wins(int row, const BitRow& candidates, std::vector<SparseWord>& found) const;
  void keep_white_losses(int row, const BitRow& candidates, std::vector<SparseWord>& found) const;
  [[nodiscard]] std::uint64_t boards_in(int row, std::span<const SparseWord> words) const;

  Instructions instructions_;
  BySide<Graph> graphs_;
  BitRow columns_{};                        ///< Set for every column, and clear in the padding after the last.
  BitRow paired_columns_{};                 ///< The columns that stand for a layout and a different mirror image.
  BySide<std::unique_ptr<BitRow[]>> wins_;  ///< By the side to move.
};

}  // namespace kono::engine
