#include "client/console/model/ladder.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace kono::console {

std::size_t step_of(BotLevel level, bool sharp) {
  const auto is_it = [&](const LadderStep& step) { return step.level == level && step.sharp == sharp; };
  return std::ranges::find_if(kLadder, is_it) - kLadder.begin();
}

std::string step_text(std::size_t step) {
  return fmt::format("{} of {}: {}{}", step + 1, kLadder.size(), name_of(kLadder[step].level),
                     kLadder[step].sharp ? ", sharp" : "");
}

std::optional<std::size_t> next_step(const Room& room, bool has_solver) {
  const auto& result = room.state.result;
  if (!room.against_computer() || !result || result->reason == Reason::aborted) return {};
  const bool sharp = room.joined.terms.sharp;
  if (room.state.variant != Variant::standard || (!sharp && room.joined.start != Position{})) return {};
  const BotLevel level = *room.state.players[opponent(*room.side())]->bot;
  const bool is_earned = result->winner ? result->winner == room.side() : level == BotLevel::perfect;
  const std::size_t next = step_of(level, sharp) + 1;
  if (!is_earned || next == kLadder.size() || (kLadder[next].level == BotLevel::perfect && !has_solver)) return {};
  return next;
}

}  // namespace kono::console
