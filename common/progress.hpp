// The rule that ends a game in which nobody gets any further.
#pragma once

#include "common/game.hpp"

namespace kono {

inline constexpr int kNoProgressPlies = 60;

/// The plies since either side's stones last stood further forward, in the sum of their ranks, than ever before.
[[nodiscard]] int plies_without_progress(const Game& game);

/// Whether a draw may be claimed, because there have been kNoProgressPlies of those.
[[nodiscard]] bool has_no_progress(const Game& game);

}  // namespace kono
