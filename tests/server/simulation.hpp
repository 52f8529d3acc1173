// Random people at the real rooms and store, on a bad network and a worse host. The seed decides everything.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "tests/server/host.hpp"

namespace kono::testing {

struct Outcome {
  std::string failure;  ///< The broken promise, with its seed and step. Empty if all were kept.
  std::map<std::string, long> tally;
};

[[nodiscard]] Outcome simulate(std::uint64_t seed, long steps, Flaw flaw = Flaw::none);

}  // namespace kono::testing
