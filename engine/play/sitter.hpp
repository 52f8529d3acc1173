// Players who try for a draw by sitting still. They measure whether a start punishes that.
#pragma once

#include "common/game.hpp"
#include "engine/support/random.hpp"

// Each plays the move that it likes best among those that do not lose within four plies, with ties broken at random.
// The game must be unfinished.
namespace kono::engine {

/// Likes to undo its last move.
[[nodiscard]] Move undoing_move(const Game& game, Random& random);

/// Likes to bring two pieces to b3 and d3 and keep them there, and next best to undo its last move.
[[nodiscard]] Move parking_move(const Game& game, Random& random);

}  // namespace kono::engine
