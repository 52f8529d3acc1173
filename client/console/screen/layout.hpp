// Where the board, the panel beside it and the rows below them go, for a game and for its review.
#pragma once

#include <algorithm>

#include "client/console/screen/board_view.hpp"

namespace kono::console {

/// The least that every page fits.
inline constexpr int kMinColumns = 56;
inline constexpr int kMinRows = 16;

struct Layout {
  BoardView board;
  Box panel;
  /// The two rows under both, above the key hints.
  Box below;
};

[[nodiscard]] inline Layout lay_out(const Canvas& canvas, Side near) {
  constexpr int kGap = 2;
  constexpr int kNarrowestPanel = 30;
  constexpr int kWidestPanel = 48;
  constexpr int kTallestPanel = 19;

  const Box space{1, 1, canvas.width() - 2 - kGap - kNarrowestPanel, canvas.height() - 4};
  const Box size = BoardView(space, near).bounds();
  const int panel_width = std::min(canvas.width() - 2 - kGap - size.width, kWidestPanel);
  const int height = std::max(size.height, std::min(space.height, kTallestPanel + 1));
  const int width = size.width + kGap + panel_width;
  const int x = (canvas.width() - width) / 2;
  const int y = space.y + ((space.height - height) / 2);
  return {BoardView({x, y + ((height - size.height) / 2), size.width, size.height}, near),
          {x + size.width + kGap, y, panel_width, height - 1},
          {x, y + height, width, 2}};
}

}  // namespace kono::console
