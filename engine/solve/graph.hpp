// The rules restated for rows and columns: where each layout's steps lead, and which positions are already won.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/rules.hpp"
#include "engine/solve/frontier.hpp"

namespace kono::engine {

/// The layouts that one side can reach in one step. Every step can be taken back, so they are also the layouts that
/// it can have come from.
struct Steps {
  std::uint16_t count = 0;
  std::array<std::uint16_t, 15> to{};

  [[nodiscard]] bool empty() const { return count == 0; }
  [[nodiscard]] const std::uint16_t* begin() const { return to.data(); }
  [[nodiscard]] const std::uint16_t* end() const { return to.data() + count; }
};

/// What the solver needs to know about one side.
struct Graph {
  Graph() = default;
  Graph(Side side, Variant variant);

  /// The columns in which the side has won.
  [[nodiscard]] const BitRow& won(int row) const { return won_rows[won_row_of[row]]; }

  std::vector<Steps> row_steps;
  std::vector<Steps> column_steps;
  BitRow stuck_columns{};                ///< The columns in which the side has no step.
  std::vector<BitRow> won_rows;          ///< The distinct values of `won`.
  std::vector<std::uint8_t> won_row_of;  ///< For each row, its index in `won_rows`.
};

}  // namespace kono::engine
