// The columns of a game's terms and of its result, for each table that holds those.
#pragma once

namespace kono::rooms {

inline constexpr auto kTermsColumns = [](auto& column, auto& terms) {
  column("variant", terms.variant);
  column.optional(terms.clock, [&](auto& control) {
    column("initial_ms", control.initial);
    column("increment_ms", control.increment);
  });
  column("per_move_ms", terms.per_move);
  column("sharp", terms.sharp);
};

inline constexpr auto kResultColumns = [](auto& column, auto& maybe_result) {
  column.optional(maybe_result, [&](auto& result) {
    column("reason", result.reason);
    column("winner", result.winner);
  });
};

}  // namespace kono::rooms
