// The choices for a new game, as typed after `create` or given as flags.
#pragma once

#include <string>
#include <string_view>

#include "proto/requests.hpp"

namespace kono::console {

/// Words in any order: a side, a variant, a level, `public`, a clock such as `5+3`, and a position.
[[nodiscard]] Expected<proto::Create> parse_setup(std::string_view text);

/// `MINUTES+SECONDS`: `5+3`, `10` or `0.5+1`.
[[nodiscard]] Expected<proto::TimeControl> parse_time_control(std::string_view text);

}  // namespace kono::console
