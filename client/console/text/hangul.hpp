// Reads what was typed with the keyboard left in Hangul mode.
#pragma once

#include <string>
#include <string_view>

namespace kono::console {

/// Replaces Hangul with the letters on the keys that type it on the standard Korean keyboard: "ㅌ7에" gives "x7dp".
[[nodiscard]] std::string latin_keys(std::string_view text);

}  // namespace kono::console
