// Enumerations whose enumerators are also their words in messages, records, flags and the database.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <boost/describe/enum.hpp>
#include <boost/describe/enumerators.hpp>
#include <boost/preprocessor/seq/for_each.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>

/// Defines a scoped enumeration and describes it to Boost.Describe, whose own macro stops at 52 enumerators.
#define KONO_ENUM(Enum, ...)                                                          \
  enum class Enum : std::uint8_t { __VA_ARGS__ };                                     \
  BOOST_DESCRIBE_ENUM_BEGIN(Enum)                                                     \
  BOOST_PP_SEQ_FOR_EACH(KONO_ENUMERATOR, Enum, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__)) \
  BOOST_DESCRIBE_ENUM_END(Enum)
#define KONO_ENUMERATOR(unused, Enum, name) BOOST_DESCRIBE_ENUM_ENTRY(Enum, name)

namespace kono {

template <class Enum>
concept Named = boost::describe::has_describe_enumerators<Enum>::value;

template <template <class...> class List, class... Enumerators>
constexpr auto names_in(List<Enumerators...> /*described*/) {
  return std::array{std::string_view{Enumerators::name}...};
}

/// The words are in the order of the enumerators.
template <Named Enum>
inline constexpr auto kNames = names_in(boost::describe::describe_enumerators<Enum>{});

template <Named Enum>
[[nodiscard]] constexpr std::string_view name_of(Enum value) {
  return kNames<Enum>[static_cast<std::size_t>(value)];
}

template <Named Enum>
[[nodiscard]] constexpr std::optional<Enum> from_name(std::string_view word) {
  for (std::size_t index = 0; index < kNames<Enum>.size(); ++index) {
    if (kNames<Enum>[index] == word) return static_cast<Enum>(index);
  }
  return {};
}

}  // namespace kono
