// Taking words apart and putting them together, the same way in every locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/expected.hpp"

namespace kono::console {

[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string upper_case(std::string_view text);
[[nodiscard]] std::string capitalised(std::string_view text);
/// "1 move", "2 moves".
[[nodiscard]] std::string counted(int count, std::string_view noun);

/// The non-empty pieces between any of `separators`.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// A whole number from `least` to `most`, with nothing around it.
[[nodiscard]] std::optional<int> parse_number(std::string_view text, int least, int most);

/// A player's name, cleaned and within the server's limit.
[[nodiscard]] Expected<std::string> parse_name(std::string_view text);
/// A chat line that is neither empty nor too long.
[[nodiscard]] Expected<std::string> parse_chat(std::string_view text);

}  // namespace kono::console
