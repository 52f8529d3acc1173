// The computer's levels and starts, in the order that `kono-engine ladder` measures.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "client/console/model/room.hpp"

namespace kono::console {

struct LadderStep {
  BotLevel level;
  bool sharp;
  std::string_view about;
};

inline constexpr auto kLadder = std::to_array<LadderStep>({
    {BotLevel::easy, false, "It heads for its goal and looks no further."},
    {BotLevel::easy, true, "It looks no further, but the fight starts at once."},
    {BotLevel::medium, true, "It sees your reply. A short game gives you chances."},
    {BotLevel::medium, false, "It sees your reply, and runs a steady race."},
    {BotLevel::hard, true, "It looks three moves ahead. Strike early."},
    {BotLevel::hard, false, "It looks three moves ahead, and has time to outplay you."},
    {BotLevel::perfect, false, "It never errs. A draw passes this step."},
    {BotLevel::perfect, true, "It never errs, and sitting still fails. Hold a draw."},
});

/// Its index in `kLadder`.
[[nodiscard]] std::size_t step_of(BotLevel level, bool sharp);
/// "3 of 8: medium, sharp".
[[nodiscard]] std::string step_text(std::size_t step);
/// The step that this game has earned: by a win, or by a draw with `perfect`.
[[nodiscard]] std::optional<std::size_t> next_step(const Room& room, bool has_solver);

}  // namespace kono::console
