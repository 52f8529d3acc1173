// The JSON that proto/ does not cover: the saved profile, and the solver's answers.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "client/console/profile.hpp"
#include "client/console/review.hpp"
#include "proto/bodies.hpp"

namespace kono::console {

enum class Unreadable : std::uint8_t { damaged, newer };

[[nodiscard]] Expected<Memory, Unreadable> read_memory(std::string_view text);
[[nodiscard]] std::string write_memory(const Memory& memory);

[[nodiscard]] Expected<std::vector<RatedMove>> read_analysis(std::string_view text);
/// Checks that the review fits `game`, and that the game is legal.
[[nodiscard]] Expected<Review> read_review(std::string_view text, const proto::GameInfo& game);

}  // namespace kono::console
