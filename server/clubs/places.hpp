// Moving a member's place in a club to another player: when an organiser confirms a claim, and when two players merge.
#pragma once

#include <optional>
#include <string>

#include "server/clubs/cache.hpp"

namespace kono::clubs {

/// Asks for the place of `player`, or without one withdraws that.
[[nodiscard]] Answer<> claim_place(Club& club, Member newcomer, const std::optional<std::string>& player);

/// The newcomer gets the name, the results and the event's seat of the member whom they claim to be, but not the role.
[[nodiscard]] Answer<> confirm_claim(ClubCache& cache, Club& club, const Member& organiser, Member newcomer);

/// Refuses a player with so long a past that moving it would hold up the server.
[[nodiscard]] Answer<> check_movable(Repository& repository, PlayerId player);

/// Refuses if both have played in the event that is running, or both are playing now.
[[nodiscard]] Answer<> check_one_place(Club& club, PlayerId one, PlayerId other);

/// Everything that `from` has or had in this club becomes `into`'s.
void merge_places(Club& club, PlayerId from, PlayerId into);

}  // namespace kono::clubs
