// The board on the full screen: wood, lines, tinted goals and stones, as large as there is room for.
#pragma once

#include <optional>

#include "client/console/terminal/canvas.hpp"
#include "common/position.hpp"

namespace kono::console {

struct BoardMarks {
  Bitboard last;
  /// The selected stone, a suggested move, or the goal that won.
  Bitboard chosen;
  Bitboard targets;
  /// Those of the targets that lose.
  Bitboard risky;
  std::optional<Point> cursor;
};

struct BoardScale;

class BoardView {
 public:
  /// Takes the largest size that fits `space`, at its top left corner, with the home of `near` at the bottom.
  BoardView(Box space, Side near);

  /// With the coordinates.
  [[nodiscard]] Box bounds() const;
  [[nodiscard]] Side near() const { return near_; }
  [[nodiscard]] std::optional<Point> point_at(int x, int y) const;
  void draw(Canvas& canvas, const Position& position, const BoardMarks& marks) const;

 private:
  [[nodiscard]] Box tile(Point point) const;
  void draw_lines(Canvas& canvas) const;
  void draw_point(Canvas& canvas, Point point, const Position& position, const BoardMarks& marks) const;
  void draw_stone(Canvas& canvas, Box box, Side side, Colour background) const;

  const BoardScale* scale_;
  Box wood_;
  Side near_;
};

/// Five rows by eleven columns, with Black's home at the bottom.
void draw_small_board(Canvas& canvas, int x, int y, const Position& position, Bitboard last);

/// A stone one column wide and its margins, to stand beside a name. Returns the column after it.
int draw_small_stone(Canvas& canvas, int x, int y, Side side);

}  // namespace kono::console
