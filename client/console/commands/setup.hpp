// The choices for a new game, as typed after `create` or given as flags.
#pragma once

#include <string>
#include <string_view>

#include "proto/requests.hpp"

namespace kono::console {

/// Words in any order: a side, a variant, a level, `public`, `sharp`, a clock such as `5+3` or `3d`, and a position.
[[nodiscard]] Expected<proto::Create> parse_setup(std::string_view text);

/// Sets the clock of `game` from `MINUTES+SECONDS`, as in `5+3`, `10` or `0.5+1`, or from days a move, as in `3d`.
[[nodiscard]] Expected<void> parse_clock(std::string_view text, proto::Create& game);

/// The options of a game that suit an event, then perhaps `for 45m`, then perhaps `called NAME`.
[[nodiscard]] Expected<proto::EventStart> parse_event(std::string_view text);

/// What `parse_setup` reads back as the same game.
[[nodiscard]] std::string setup_words(const proto::Create& game);

}  // namespace kono::console
