// Checks a table against the move generator, which shares no move code with the solver.
//
// If every position's value follows from those of its moves, and finished positions are judged by the rules, the
// whole table is right.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "engine/table/table.hpp"

namespace kono::engine {

/// Names the position, if its value does not follow from its moves.
[[nodiscard]] Expected<void> verify_position(Table& table, const Position& position);

/// Checks `count` random positions, with either side to move.
[[nodiscard]] Expected<void> verify_sample(const std::shared_ptr<const TableFile>& file, int count, std::uint64_t seed,
                                           int threads);

/// Checks every board with Black to move, and the census in the header. Returns how many boards that was.
/// `on_progress` gets each whole percentage, from any of the threads.
[[nodiscard]] Expected<std::uint64_t> verify_all(const std::shared_ptr<const TableFile>& file, int threads,
                                                 const std::function<void(int percent)>& on_progress);

}  // namespace kono::engine
