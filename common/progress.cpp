#include "common/progress.hpp"

#include <algorithm>

namespace kono {
namespace {

int ranks_gained(Move move, Side side) {
  if (move.is_pass()) return 0;
  const int up = move.to().rank() - move.from().rank();
  return side == Side::black ? up : -up;
}

}  // namespace

bool has_no_progress(const Game& game) {
  const int first_recent = game.ply() - kNoProgressPlies;
  if (first_recent < 0) return false;

  // As the moves are taken back: how far each side stands behind the furthest that the recent plies took it.
  BySide<int> behind;
  BySide<bool> was_as_far_before;
  for (int index = game.ply() - 1; index >= 0; --index) {
    const Side mover = game.mover(index);
    behind[mover] += ranks_gained(game.moves()[index], mover);
    if (index > first_recent) {
      behind[mover] = std::max(behind[mover], 0);
      continue;
    }
    for (const Side side : kSides) was_as_far_before[side] |= behind[side] <= 0;
    if (was_as_far_before.black && was_as_far_before.white) return true;
  }
  return false;
}

}  // namespace kono
