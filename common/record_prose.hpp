// What the text round a record's moves says about the game, which must not be passed over. Private to common/.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/rules.hpp"

namespace kono {

struct Mentions {
  /// Each has the form of a position, and may still be an invalid one.
  std::vector<std::string> positions;
  /// Text that resembles a position without having its form, such as a mistyped one or a diagram.
  std::optional<std::string> near_position;
  std::vector<Variant> variants;
};

/// Takes linear time.
[[nodiscard]] Mentions mentions_in(std::string_view prose);

}  // namespace kono
