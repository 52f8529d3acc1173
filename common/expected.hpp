// Expected failures as values.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <tl/expected.hpp>

#include "common/cause.hpp"

namespace kono {

/// What went wrong, in a sentence for the person who can put it right.
struct Fault {
  std::string message;
  std::optional<Cause> cause;
  std::vector<std::string> values;  ///< What a sentence about `cause` needs to mention.
};

template <class T, class E = Fault>
using Expected = tl::expected<T, E>;

template <class E>
using Unexpected = tl::unexpected<E>;

[[nodiscard]] inline Unexpected<Fault> fault(std::string message) { return Unexpected<Fault>{{std::move(message)}}; }

/// The values fill the wording's `{}`, and are kept for whoever words the cause in another language.
template <class... Values>
[[nodiscard]] Unexpected<Fault> fault(Cause cause, fmt::format_string<const Values&...> wording,
                                      const Values&... values) {
  return Unexpected<Fault>{{fmt::format(wording, values...), cause, {fmt::to_string(values)...}}};
}

}  // namespace kono
