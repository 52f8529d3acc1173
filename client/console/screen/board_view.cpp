#include "client/console/screen/board_view.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "common/names.hpp"

namespace kono::console {

/// Points are `pitch` rows and twice as many columns apart, which looks square. Each has a tile that leaves one row
/// and one column to the next.
struct BoardScale {
  using Picture = std::array<std::string_view, 5>;

  int pitch;
  /// In half blocks, for a colour terminal with Unicode.
  Picture stone;
  /// In ASCII, where shape and letter must tell the sides apart.
  BySide<Picture> drawn;

  [[nodiscard]] constexpr int tile_width() const { return (2 * pitch) - 1; }
  [[nodiscard]] constexpr int tile_height() const { return pitch - 1; }
  [[nodiscard]] constexpr int width() const { return (kBoardSize * 2 * pitch) + 1; }
  [[nodiscard]] constexpr int height() const { return (kBoardSize * pitch) - 1; }
};

namespace {

constexpr int kRankLabelWidth = 2;
constexpr int kLast = kBoardSize - 1;
constexpr Style kGrain{Colour::grain, Colour::wood};

constexpr std::array kScales{
    BoardScale{6,
               {"", "▄█████▄", "███████", "▀█████▀", ""},
               {{"", ".#####.", "## B ##", "'#####'", ""}, {"", ".-----.", "(  W  )", "'-----'", ""}}},
    BoardScale{4, {"▄▄▄", "█████", "▀▀▀"}, {{"###", "##B##", "###"}, {".-.", "( W )", "'-'"}}},
    BoardScale{2, {"●"}, {{"B"}, {"W"}}},
};

Colour stone_colour(Side side) { return side == Side::black ? Colour::black_stone : Colour::white_stone; }

Colour background_of(Point point, const BoardMarks& marks) {
  if (marks.chosen.contains(point)) return Colour::chosen;
  if (marks.last.contains(point)) return Colour::last_move;
  if (goal(Side::black).contains(point)) return Colour::black_goal;
  return goal(Side::white).contains(point) ? Colour::white_goal : Colour::wood;
}

void centre(Canvas& canvas, Box box, int y, std::string_view text, Style style) {
  canvas.write(box.x + ((box.width - width_of(text)) / 2), y, text, style);
}

/// Marks the two sides of a tile, on its middle row.
void flank(Canvas& canvas, Box box, const char* left, const char* right, Style style) {
  canvas.write(box.x, box.y + (box.height / 2), left, style);
  canvas.write(box.right() - 1, box.y + (box.height / 2), right, style);
}

void draw_cursor(Canvas& canvas, Box box, Colour background) {
  const Style style{Colour::cursor, background, true};
  if (box.height == 1 || !canvas.capabilities().unicode || !canvas.capabilities().colour) {
    return flank(canvas, box, "[", "]", {Colour::cursor, background, true, true});
  }
  canvas.write(box.x, box.y, "╔", style);
  canvas.write(box.right() - 1, box.y, "╗", style);
  canvas.write(box.x, box.bottom() - 1, "╚", style);
  canvas.write(box.right() - 1, box.bottom() - 1, "╝", style);
  for (int y = box.y + 1; y < box.bottom() - 1; ++y) flank(canvas, {box.x, y, box.width, 1}, "║", "║", style);
}

}  // namespace

BoardView::BoardView(Box space, Side near) : scale_(&kScales.back()), near_(near) {
  const auto* fitting = std::ranges::find_if(kScales, [&](const BoardScale& scale) {
    return scale.width() + kRankLabelWidth <= space.width && scale.height() < space.height;
  });
  if (fitting != kScales.end()) scale_ = fitting;
  wood_ = {space.x + kRankLabelWidth, space.y, scale_->width(), scale_->height()};
}

Box BoardView::bounds() const {
  return {wood_.x - kRankLabelWidth, wood_.y, wood_.width + kRankLabelWidth, wood_.height + 1};
}

std::optional<Point> BoardView::point_at(int x, int y) const {
  for (const Point point : ~Bitboard{}) {
    const Box box = tile(point);
    if (Box{box.x, box.y, box.width + 1, box.height + 1}.contains(x, y)) return point;
  }
  return std::nullopt;
}

void BoardView::draw(Canvas& canvas, const Position& position, const BoardMarks& marks) const {
  canvas.fill(wood_, kGrain);
  draw_lines(canvas);
  for (const Point point : ~Bitboard{}) draw_point(canvas, point, position, marks);
  for (int index = 0; index < kBoardSize; ++index) {
    const Box box = tile({index, index});
    canvas.write(bounds().x, box.y + (box.height / 2), std::to_string(index + 1), kFaint);
    centre(canvas, box, wood_.bottom(), std::string(1, static_cast<char>('a' + index)), kFaint);
  }
}

Box BoardView::tile(Point point) const {
  const int column = near_ == Side::black ? point.file() : kLast - point.file();
  const int row = near_ == Side::black ? kLast - point.rank() : point.rank();
  return {wood_.x + 1 + (column * 2 * scale_->pitch), wood_.y + (row * scale_->pitch), scale_->tile_width(),
          scale_->tile_height()};
}

/// Only the diagonals are drawn, since no stone can follow any other line.
void BoardView::draw_lines(Canvas& canvas) const {
  const int pitch = scale_->pitch;
  const int left = wood_.x + pitch;
  const int top = wood_.y + (pitch / 2) - 1;
  for (int y = 0; y <= kLast * pitch; ++y) {
    for (int step = 0; step <= kLast * pitch; ++step) {
      const bool falls = (step - y) % pitch == 0;
      const bool rises = (step + y) % pitch == 0;
      if (!falls && !rises) continue;
      const char* glyph = falls ? "\\" : "/";
      if (falls && rises) glyph = y % pitch == 0 ? "+" : canvas.glyph("×", "x");
      canvas.write(left + (2 * step), top + y, glyph, kGrain);
    }
  }
}

void BoardView::draw_point(Canvas& canvas, Point point, const Position& position, const BoardMarks& marks) const {
  const Box box = tile(point);
  const Colour background = background_of(point, marks);
  canvas.tint(box, background);
  if (const auto side = position.at(point)) draw_stone(canvas, box, *side, background);

  if (!canvas.capabilities().colour && marks.last.contains(point)) flank(canvas, box, ":", ":", kBold);
  if (!canvas.capabilities().colour && marks.chosen.contains(point)) flank(canvas, box, ">", "<", kBold);
  if (marks.targets.contains(point)) {
    const bool risky = marks.risky.contains(point);
    const Style style{Colour::black_stone, risky ? Colour::danger : Colour::chosen, false,
                      !canvas.capabilities().colour};
    centre(canvas, box, box.y + (box.height / 2), risky ? " ! " : canvas.glyph(" • ", " * "), style);
  }
  if (marks.cursor == point) draw_cursor(canvas, box, background);
}

void BoardView::draw_stone(Canvas& canvas, Box box, Side side, Colour background) const {
  const bool solid = canvas.capabilities().unicode && canvas.capabilities().colour;
  const auto& picture = solid ? scale_->stone : scale_->drawn[side];
  for (int row = 0; row < box.height; ++row)
    centre(canvas, box, box.y + row, picture[row], {stone_colour(side), background});
}

void draw_small_board(Canvas& canvas, int x, int y, const Position& position, Bitboard last) {
  const bool solid = canvas.capabilities().unicode && canvas.capabilities().colour;
  canvas.fill({x, y, (2 * kBoardSize) + 1, kBoardSize}, kGrain);
  for (const Point point : ~Bitboard{}) {
    const auto side = position.at(point);
    const std::string_view stone = solid ? "●" : title_of(side.value_or(Side::black)).substr(0, 1);
    canvas.write(x + 1 + (2 * point.file()), y + kLast - point.rank(), side ? stone : canvas.glyph("·", "."),
                 {side ? stone_colour(*side) : Colour::grain, last.contains(point) ? Colour::last_move : Colour::wood});
  }
}

int draw_small_stone(Canvas& canvas, int x, int y, Side side) {
  const bool solid = canvas.capabilities().unicode && canvas.capabilities().colour;
  const char* letter = side == Side::black ? "(B)" : "(W)";
  return canvas.write(x, y, solid ? " ● " : letter, {stone_colour(side), Colour::wood});
}

}  // namespace kono::console
