// Choosing a move on a board: a stone and then its target, with the arrows or the mouse.
#pragma once

#include <optional>
#include <string_view>

#include "client/console/screen/board_view.hpp"
#include "client/console/terminal/key.hpp"
#include "common/expected.hpp"

namespace kono::console {

class MovePicker {
 public:
  /// Whether the picker wants `key` while nothing is being typed.
  [[nodiscard]] static bool is_board_key(const Key& key);
  [[nodiscard]] static bool is_mouse(const Key& key) {
    return key.kind == Key::Kind::press || key.kind == Key::Kind::release;
  }

  /// Moves the cursor, or gives the point that the key picks. The cursor starts in the home of `own`.
  [[nodiscard]] std::optional<Point> point_for(const Key& key, const BoardView& board, const Position& position,
                                               Side own);
  /// For the side to move: takes up or puts down a stone, or completes a move.
  [[nodiscard]] Expected<std::optional<Move>> pick(Point point, const Position& position);
  /// Puts the stone down, and says whether there was one.
  bool drop();

  [[nodiscard]] std::optional<Point> cursor() const { return cursor_; }
  /// Marks the stone that is picked, or that a half `typed` move names, with its targets.
  void mark(BoardMarks& marks, const Position& position, std::string_view typed) const;

 private:
  std::optional<Point> cursor_;
  std::optional<Point> selected_;
};

}  // namespace kono::console
