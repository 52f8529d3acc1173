// Positions and games for tests: written in notation, or drawn at random inside a property.
#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <string_view>

#include "common/game.hpp"

namespace kono {

void PrintTo(const Position& position, std::ostream* out);
void PrintTo(Move move, std::ostream* out);

namespace testing {

/// These throw on a mistake in the test.
[[nodiscard]] Position position(std::string_view text);
[[nodiscard]] Move move(std::string_view text);
[[nodiscard]] Game played(std::string_view moves, Game game = {});

[[nodiscard]] std::string spelled(const MoveList& moves);

/// Tries `property` on 200 cases from a fixed seed. Gives nothing if it holds, or else the smallest case that fails.
[[nodiscard]] std::string counterexample(const std::function<bool()>& property);

// For use inside a property.
[[nodiscard]] int any_below(int limit);
[[nodiscard]] Variant any_variant();
/// One that at most one side has won.
[[nodiscard]] Position any_position();
[[nodiscard]] Game any_game();
/// Valid UTF-8, rich in the characters that formats give a meaning to.
[[nodiscard]] std::string any_text();

}  // namespace testing
}  // namespace kono
