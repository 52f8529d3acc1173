#include "client/console/screen/move_picker.hpp"

#include <algorithm>
#include <utility>

#include "common/notation.hpp"
#include "common/text.hpp"

namespace kono::console {

bool MovePicker::is_board_key(const Key& key) {
  using enum Key::Kind;
  return key.kind == enter || key.is(' ') || key.kind == up || key.kind == down || key.kind == left ||
         key.kind == right;
}

std::optional<Point> MovePicker::point_for(const Key& key, const BoardView& board, const Position& position, Side own) {
  if (is_mouse(key)) {
    const auto point = board.point_at(key.x, key.y);
    // A release counts only as the end of a drag: from the selected stone to an empty point.
    if (!point || (key.kind == Key::Kind::release && (!selected_ || position.at(*point)))) return std::nullopt;
    cursor_.reset();
    return point;
  }
  if (!cursor_) {
    cursor_ = Point(kBoardSize / 2, own == Side::white ? kBoardSize - 1 : 0);
    return std::nullopt;
  }
  if (key.kind == Key::Kind::enter || key.is(' ')) return cursor_;
  const int forward = board.near() == Side::black ? 1 : -1;
  const auto stepped = [&](int value, Key::Kind more, Key::Kind less) {
    return std::clamp(value + (key.kind == more ? forward : 0) - (key.kind == less ? forward : 0), 0, kBoardSize - 1);
  };
  cursor_ = Point(stepped(cursor_->file(), Key::Kind::right, Key::Kind::left),
                  stepped(cursor_->rank(), Key::Kind::up, Key::Kind::down));
  return std::nullopt;
}

Expected<std::optional<Move>> MovePicker::pick(Point point, const Position& position) {
  const auto from = std::exchange(selected_, std::nullopt);
  if (position.at(point) == position.turn()) {
    if (from != point) selected_ = point;
    return std::optional<Move>();
  }
  if (!from) return fault("Pick one of your own stones first.");
  return std::optional(Move{*from, point});
}

bool MovePicker::drop() { return std::exchange(selected_, std::nullopt).has_value(); }

void MovePicker::mark(BoardMarks& marks, const Position& position, std::string_view typed) const {
  const auto from = selected_ ? selected_ : parse_point(fold(typed).substr(0, 2));
  if (!from || position.at(*from) != position.turn()) return;
  marks.chosen = {*from};
  marks.targets = Bitboard{*from}.neighbours() & position.vacant();
}

}  // namespace kono::console
