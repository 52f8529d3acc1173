// A grid of styled characters and clickable areas. Screens draw here, and know nothing of ncurses.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace kono::console {

/// What a colour is for; the terminal decides how it looks.
enum class Colour : std::uint8_t {
  plain,
  faint,
  accent,
  good,
  bad,
  // The rest are fixed colours, meant for use on each other and not on the terminal's background.
  wood,
  grain,
  black_goal,
  white_goal,
  black_stone,
  white_stone,
  last_move,
  cursor,
  chosen,
  danger,
};

struct Style {
  Colour foreground = Colour::plain;
  Colour background = Colour::plain;
  bool bold = false;
  bool reverse = false;

  bool operator==(const Style&) const = default;
};

inline constexpr Style kFaint{.foreground = Colour::faint};
inline constexpr Style kBold{.bold = true};
inline constexpr Style kAccent{.foreground = Colour::accent, .bold = true};
inline constexpr Style kGood{.foreground = Colour::good};
inline constexpr Style kBad{.foreground = Colour::bad};
inline constexpr Style kReverse{.reverse = true};

/// What the terminal can show.
struct Capabilities {
  bool unicode = true;
  bool colour = true;
};

struct Box {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] int right() const { return x + width; }
  [[nodiscard]] int bottom() const { return y + height; }
  [[nodiscard]] bool contains(int column, int row) const {
    return column >= x && column < right() && row >= y && row < bottom();
  }
};

struct Cell {
  /// A character and its combining marks; empty in the right half of a wide one.
  std::u32string text = U" ";
  Style style;
};

/// In columns, as a Canvas would draw it in the current locale.
[[nodiscard]] int width_of(std::string_view text);
/// Breaks at spaces where it can.
[[nodiscard]] std::vector<std::string> wrapped(std::string_view text, int width);
/// The end of `text`, as much as fits.
[[nodiscard]] std::string tail_of(std::string_view text, int width);

class Canvas {
 public:
  using Action = std::function<void()>;

  Canvas(int width, int height, Capabilities capabilities);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Capabilities capabilities() const { return capabilities_; }
  [[nodiscard]] const char* glyph(const char* unicode, const char* ascii) const {
    return capabilities_.unicode ? unicode : ascii;
  }

  /// Writes any UTF-8, cut with an ellipsis at `space` columns. Returns the column after it.
  int write(int x, int y, std::string_view text, Style style = {}, int space = kAnyWidth);
  /// Writes wrapped text from the top of `box`. Returns the row after it.
  int paragraph(Box box, std::string_view text, Style style = {});
  void fill(Box box, Style style);
  /// Changes the background and keeps the text.
  void tint(Box box, Colour background);

  /// Blank outside the canvas.
  [[nodiscard]] const Cell& at(int x, int y) const;

  void on_click(Box box, Action action);
  /// The action that was added last over this cell; empty if there is none.
  [[nodiscard]] Action action_at(int x, int y) const;

  /// Where typing goes; an empty box hides the terminal's cursor.
  Box caret;

 private:
  static constexpr int kAnyWidth = 10'000;

  struct Area {
    Box box;
    Action action;
  };

  void put(int x, int y, Cell cell);
  [[nodiscard]] std::size_t index(int x, int y) const;

  int width_;
  int height_;
  Capabilities capabilities_;
  std::vector<Cell> cells_;
  std::vector<Area> areas_;
};

}  // namespace kono::console
