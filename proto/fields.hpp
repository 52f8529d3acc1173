// How the codec finds a type's fields. Private to the codec.
//
// Each struct in proto/ lists its fields once, in `fields(io, self)`, where `io` is the reader or the writer:
//   `io.field(key, value)` is always written, as null if it is an empty optional. Unless optional, it must be read.
//   `io.extra(key, value)` may be missing, and is not written while it is empty, false or zero.
#pragma once

#include <concepts>
#include <optional>
#include <ranges>
#include <string>
#include <type_traits>

#include "common/rules.hpp"

namespace kono::proto {

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;

template <class T>
concept Sequence = std::ranges::range<T> && !std::same_as<T, std::string>;

/// Shows `io` each field of `self`, which is const when writing. The types of common/ have their lists here.
template <class Self>
void visit_fields(auto& io, Self& self) {
  using T = std::remove_const_t<Self>;
  if constexpr (std::same_as<T, Result>) {
    io.field("winner", self.winner).field("reason", self.reason);
  } else if constexpr (requires { requires std::same_as<T, BySide<decltype(T::black)>>; }) {
    if constexpr (Sequence<decltype(T::black)>) {
      io.extra("black", self.black).extra("white", self.white);
    } else {
      io.field("black", self.black).field("white", self.white);
    }
  } else if constexpr (!std::is_empty_v<T>) {
    T::fields(io, self);
  }
}

}  // namespace kono::proto
