// The rule that ends a game in which nobody gets any further.
#pragma once

#include "common/game.hpp"

namespace kono {

inline constexpr int kNoProgressPlies = 60;

/// Whether a draw may be claimed because, in the last kNoProgressPlies plies, neither side's pieces stood further
/// forward, in the sum of their ranks, than ever before in the game. It reads the moves at most once, latest first.
[[nodiscard]] bool has_no_progress(const Game& game);

}  // namespace kono
