// Line mode's longer texts. Each ends in a line break, unless it is a single line, and is free of control characters.
#pragma once

#include <string>
#include <vector>

#include "client/console/commands/command.hpp"
#include "client/console/session/client.hpp"

namespace kono::console {

/// With the home of `near` at the bottom.
[[nodiscard]] std::string board_text(const Position& position, Side near);
/// Where each side's stones stand, which a screen reader conveys better than a grid.
[[nodiscard]] std::string stones_text(const Room& room);
[[nodiscard]] std::string clocks_text(const Room& room, Instant when);
[[nodiscard]] std::string listing_text(const Listing& list);
[[nodiscard]] std::string review_text(const Review& review);
[[nodiscard]] std::string exercise_text(const Exercise& exercise);
[[nodiscard]] std::string help_text(std::string_view title, std::span<const HelpLine> lines);

}  // namespace kono::console
