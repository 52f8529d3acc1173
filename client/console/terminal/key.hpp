// One thing that the player did at the keyboard or with the mouse.
#pragma once

#include <cstdint>
#include <string>

namespace kono::console {

struct Key {
  enum class Kind : std::uint8_t {
    byte,
    paste,
    enter,
    escape,
    tab,
    backspace,
    erase_next,
    erase_word,
    erase_line,
    older,
    newer,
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
  /// For `paste`: all of it, with any line breaks and control characters.
  std::string text;

  [[nodiscard]] bool is(char c) const { return kind == Kind::byte && byte == c; }
};

}  // namespace kono::console
