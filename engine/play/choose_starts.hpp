// Chooses the sharp starts that common/ holds, by playing sitters against `perfect`.
#pragma once

#include <memory>
#include <vector>

#include "engine/table/table.hpp"

namespace kono::engine {

/// Whether a start is drawn, leaves a choice of first moves that hold, and has a long way to go.
[[nodiscard]] bool is_worth_playing(Table& table, const Position& start);

/// Of the starts that are the same for both sides with the board turned round, those that are worth playing and that
/// the sitters seldom hold. No two are the same game mirrored. It needs the standard variant's table, and always gives
/// the same list.
[[nodiscard]] std::vector<Position> choose_sharp_starts(const std::shared_ptr<const TableFile>& file);

}  // namespace kono::engine
