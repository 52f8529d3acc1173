// The named enumerations of the game, and other words that the programs share.
#pragma once

#include <array>
#include <string_view>

#include "common/bot_level.hpp"
#include "common/cause.hpp"
#include "common/enum.hpp"
#include "common/rules.hpp"

namespace kono {

template <class... Words>
constexpr auto words(Words... each) {
  return std::array{std::string_view{each}...};
}

/// A side's name as it stands in a sentence.
[[nodiscard]] constexpr std::string_view title_of(Side side) { return side == Side::black ? "Black" : "White"; }

}  // namespace kono
