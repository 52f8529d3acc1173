#include "common/progress.hpp"

namespace kono {
namespace {

int ranks_gained(Move move, Side side) {
  if (move.is_pass()) return 0;
  const int up = move.to().rank() - move.from().rank();
  return side == Side::black ? up : -up;
}

}  // namespace

int plies_without_progress(const Game& game) {
  BySide<int> behind;  // How far each side stands behind the furthest that it has been.
  int plies = 0;
  for (int index = 0; index < game.ply(); ++index) {
    const Side mover = game.mover(index);
    behind[mover] -= ranks_gained(game.moves()[index], mover);
    ++plies;
    if (behind[mover] < 0) behind[mover] = plies = 0;
  }
  return plies;
}

bool has_no_progress(const Game& game) {
  return game.ply() >= kNoProgressPlies && plies_without_progress(game) >= kNoProgressPlies;
}

}  // namespace kono
