// The words for enumerations, as they appear in messages, records, flags and the database.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "common/bot_level.hpp"
#include "common/cause.hpp"
#include "common/enumerator_names.hpp"
#include "common/rules.hpp"

namespace kono {

/// Specialised for each named enumeration, with `kWords` in the order of its enumerators. Where the words are the
/// enumerators' own names, derive it from `EnumeratorNames`, so that the two cannot disagree.
template <class Enum>
struct Names;

template <class Enum>
concept Named = requires { Names<Enum>::kWords; };

template <class... Words>
constexpr auto words(Words... each) {
  return std::array{std::string_view{each}...};
}

template <Named Enum>
[[nodiscard]] constexpr std::string_view name_of(Enum value) {
  return Names<Enum>::kWords[static_cast<std::size_t>(value)];
}

template <Named Enum>
[[nodiscard]] constexpr std::optional<Enum> from_name(std::string_view word) {
  for (std::size_t index = 0; index < Names<Enum>::kWords.size(); ++index) {
    if (Names<Enum>::kWords[index] == word) return static_cast<Enum>(index);
  }
  return {};
}

template <>
struct Names<Side> : EnumeratorNames<Side> {};
template <>
struct Names<Variant> : EnumeratorNames<Variant> {};
template <>
struct Names<Reason> : EnumeratorNames<Reason> {};
template <>
struct Names<BotLevel> : EnumeratorNames<BotLevel> {};
template <>
struct Names<Cause> : EnumeratorNames<Cause> {};

/// A side's name as it stands in a sentence.
[[nodiscard]] constexpr std::string_view title_of(Side side) { return side == Side::black ? "Black" : "White"; }

}  // namespace kono
