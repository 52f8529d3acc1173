#include "client/console/text/words.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/number.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

/// Moves the letters from `from` on to the alphabet that starts at `to`.
std::string shifted(std::string_view text, char from, char to) {
  std::string result(text);
  for (char& c : result) {
    if (c >= from && c <= from + ('z' - 'a')) c = static_cast<char>(c - from + to);
  }
  return result;
}

}  // namespace

std::string lower_case(std::string_view text) { return shifted(text, 'A', 'a'); }

std::string upper_case(std::string_view text) { return shifted(text, 'a', 'A'); }

std::string capitalised(std::string_view text) {
  return text.empty() ? "" : upper_case(text.substr(0, 1)).append(text.substr(1));
}

std::string counted(int count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> stones;
  while (!text.empty()) {
    const auto length = std::min(text.find_first_of(separators), text.size());
    if (length > 0) stones.push_back(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return stones;
}

std::optional<int> parse_number(std::string_view text, int least, int most) {
  const auto number = parse_integer<int>(text);
  return number && *number >= least && *number <= most ? number : std::nullopt;
}

Expected<std::string> parse_name(std::string_view text) {
  std::string name = visible_text(text);
  if (name.empty() || count_code_points(name) > kMaxNameLength) {
    return fault(fmt::format("A name holds from 1 to {} characters.", kMaxNameLength));
  }
  return name;
}

Expected<std::string> parse_chat(std::string_view text) {
  if (text.empty()) return fault("Type what to say: say good luck.");
  if (count_code_points(text) > kMaxChatLength) {
    return fault(fmt::format("A chat line holds at most {} characters.", kMaxChatLength));
  }
  return std::string(text);
}

}  // namespace kono::console
