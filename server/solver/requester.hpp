// Who asks the solver for something, so that its time can be shared fairly.
#pragma once

#include <cstdint>

namespace kono::solver {

/// Stands for a network address. The solver only tells one value from another.
enum class Requester : std::uint64_t {};

}  // namespace kono::solver
