// Draws "win in N" puzzles from the table.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/table/table.hpp"

namespace kono::engine {

struct Puzzle {
  Position position;
  Move solution;  ///< The only move that wins so soon.
};

/// A position in which the side to move has a choice, and wins with its `moves`th move against the best defence. The
/// same seed gives the same puzzle. Nothing if the variant has none so long.
[[nodiscard]] std::optional<Puzzle> find_puzzle(Table& table, int moves, std::uint64_t seed);

}  // namespace kono::engine
