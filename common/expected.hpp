// Expected failures as values.
#pragma once

#include <string>
#include <utility>

#include <tl/expected.hpp>

namespace kono {

/// What went wrong, in a sentence for the person who can put it right.
struct Fault {
  std::string message;
};

template <class T, class E = Fault>
using Expected = tl::expected<T, E>;

template <class E>
using Unexpected = tl::unexpected<E>;

[[nodiscard]] inline Unexpected<Fault> fault(std::string message) { return Unexpected<Fault>{{std::move(message)}}; }

}  // namespace kono
