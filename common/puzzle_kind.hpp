// What a puzzle that was taken from a game asks for.
#pragma once

#include "common/enum.hpp"

namespace kono {

/// `play`: only the solution wins with the `moves`th move.
/// `hold`: only the solution draws, and refuting the best of the others takes the opponent at least `moves` moves.
KONO_ENUM(PuzzleKind, play, hold);

}  // namespace kono
