// The names of an enumeration's enumerators, taken from the compiler.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace kono {
namespace detail {

/// Empty if `kValue` is no enumerator. GCC and Clang end this function's signature with `kValue = kono::Side::black]`,
/// or else with `kValue = (kono::Side)2]`.
template <auto kValue>
consteval auto enumerator_name() {
  const std::string_view signature = __PRETTY_FUNCTION__;
  const std::size_t start = signature.find_last_of(":)") + 1;
  return signature[start - 1] == ':' ? signature.substr(start, signature.size() - start - 1) : std::string_view{};
}

/// The name alone and ending in a NUL, so that the signature is not kept in the program.
template <auto kValue>
inline constexpr auto kEnumeratorName = [] {
  std::array<char, enumerator_name<kValue>().size() + 1> letters{};
  enumerator_name<kValue>().copy(letters.data(), letters.size() - 1);
  return letters;
}();

/// Takes one more value until it meets one that is no enumerator.
template <class Enum, Enum... kValues>
consteval auto enumerator_names() {
  constexpr auto kNext = static_cast<Enum>(sizeof...(kValues));
  if constexpr (enumerator_name<kNext>().empty()) {
    return std::array{std::string_view{kEnumeratorName<kValues>.data()}...};
  } else {
    return enumerator_names<Enum, kValues..., kNext>();
  }
}

}  // namespace detail

/// For a scoped enumeration that counts from 0 without gaps.
template <class Enum>
struct EnumeratorNames {
  static constexpr auto kWords = detail::enumerator_names<Enum>();
};

}  // namespace kono
