// One thing that the player did at the keyboard or with the mouse.
#pragma once

#include <cstdint>

namespace kono::console {

struct Key {
  enum class Kind : std::uint8_t {
    byte,
    enter,
    escape,
    tab,
    backspace,
    erase_line,
    up,
    down,
    left,
    right,
    home,
    end,
    page_up,
    page_down,
    help,
    press,
    release,
  };

  Kind kind = Kind::byte;
  /// For `byte`: one byte of typed UTF-8, never a control character.
  char byte = 0;
  /// For `press` and `release`: where the mouse was.
  int x = 0;
  int y = 0;

  [[nodiscard]] bool is(char c) const { return kind == Kind::byte && byte == c; }
};

}  // namespace kono::console
