// Text from people: checking it, making it safe to show, and reading it however it was typed.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "common/expected.hpp"

namespace kono {

/// The longest name and chat line, in code points.
inline constexpr std::size_t kMaxNameLength = 32;
inline constexpr std::size_t kMaxChatLength = 500;
/// The most combining marks kept on one character, as in Unicode's stream-safe format. No language needs more.
inline constexpr std::size_t kMaxCombiningMarks = 30;

/// The text that a file or a line holds, without its byte order mark. Only UTF-8 is read, since any other encoding
/// would have to be guessed.
[[nodiscard]] Expected<std::string_view> read_text(std::string_view bytes);

[[nodiscard]] bool is_utf8(std::string_view text);

/// One trimmed line in NFC that cannot disturb a page, a terminal or a log. Line breaks and tabs become spaces,
/// control and direction-override characters are dropped, and invalid UTF-8 becomes U+FFFD. Takes linear time.
[[nodiscard]] std::string clean_text(std::string_view text);

/// `clean_text`, but empty if that would show nothing: only spaces, fillers and invisible characters.
[[nodiscard]] std::string visible_text(std::string_view text);

/// The form in which notation is read: lower case, `\n` for every line ending, and ASCII for the spaces, dashes,
/// arrows, ellipses and full-width letters that editors and keyboards substitute.
[[nodiscard]] std::string fold(std::string_view text);

[[nodiscard]] std::size_t count_code_points(std::string_view text);
/// The first `count` code points.
[[nodiscard]] std::string_view first_code_points(std::string_view text, std::size_t count);

/// Cleaned and shortened, to be cited in a message.
[[nodiscard]] std::string excerpt(std::string_view text);
/// The excerpt in quotation marks.
[[nodiscard]] std::string quote(std::string_view text);

/// Without ASCII white space at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// Removes from `text` everything up to and including the first `separator`, and returns what came before it.
std::string_view take_until(std::string_view& text, char separator);

}  // namespace kono
