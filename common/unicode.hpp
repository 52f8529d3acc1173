// Single code points: reading, writing and classing them. Private to common/.
#pragma once

#include <string>
#include <string_view>

namespace kono::unicode {

inline constexpr char32_t kReplacement = U'\uFFFD';

[[nodiscard]] char32_t take_beyond_ascii(std::string_view& text);

/// Removes the first code point from `text`, which is not empty. An invalid byte is removed alone, and gives U+FFFD.
inline char32_t take(std::string_view& text) {
  const auto first = static_cast<unsigned char>(text.front());
  if (first >= 0x80) return take_beyond_ascii(text);
  text.remove_prefix(1);
  return first;
}

void append(std::string& text, char32_t code);

/// The zero-width space and the byte order mark, which copying leaves in text.
[[nodiscard]] constexpr bool is_padding(char32_t code) { return code == U'\u200B' || code == U'\uFEFF'; }

/// A letter or a digit of any script.
[[nodiscard]] bool is_alphanumeric(char32_t code);

[[nodiscard]] char32_t fold_beyond_ascii(char32_t code);

/// What `kono::fold` makes of one character.
[[nodiscard]] inline char32_t fold(char32_t code) {
  if (code >= 0x80) return fold_beyond_ascii(code);
  if (code >= ' ') return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
  if (code == '\t') return ' ';
  return code >= '\n' && code <= '\r' ? '\n' : code;
}

}  // namespace kono::unicode
