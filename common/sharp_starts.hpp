// Starts that are fair and drawn, like the usual one, but in which a player who sits still loses.
#pragma once

#include <span>

#include "common/position.hpp"

namespace kono {

/// For the standard variant, with Black to move. They are compiled in, so no table is needed.
[[nodiscard]] std::span<const Position> sharp_starts();

}  // namespace kono
