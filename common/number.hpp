// Reading a number that must fill its text.
#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <string_view>
#include <system_error>

namespace kono {

/// Decimal digits and nothing else, with a minus sign only for a signed type. Nothing if it does not fit.
template <std::integral Number>
[[nodiscard]] std::optional<Number> parse_integer(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return {};
  return number;
}

}  // namespace kono
