// The lists of a club: what can be done there, its members, its games, and an event's cross-table.
#pragma once

#include <string>
#include <vector>

#include "client/console/model/club.hpp"

namespace kono::console {

[[nodiscard]] Listing::Row club_row(const proto::ClubSummary& club);
[[nodiscard]] Listing clubs_listing(const std::vector<proto::ClubSummary>& clubs);

/// The club's own menu, with the player's `challenges` that await an answer.
[[nodiscard]] Listing club_listing(const Club& club, const std::vector<proto::GameEntry>& challenges);
[[nodiscard]] Listing members_listing(const Club& club);
[[nodiscard]] Listing boards_listing(const Club& club);
/// The members whose place a newcomer might ask for.
[[nodiscard]] Listing places_listing(const Club& club);
[[nodiscard]] Listing past_listing(const proto::ClubPast& past);

[[nodiscard]] Listing standings_listing(const proto::CrossTable& cross_table, const std::string& me);
/// The games in one player's row of the cross-table.
[[nodiscard]] Listing meetings_listing(const proto::CrossTable& cross_table, const std::string& player,
                                       const std::string& me, bool may_rule);

[[nodiscard]] Listing organiser_listing(const Club& club);
/// What an organiser can do to one member.
[[nodiscard]] Listing member_listing(const Club& club, const std::string& player);
[[nodiscard]] Listing lines_listing(const Club& club);
[[nodiscard]] Listing rulings_listing(const Club& club, const std::string& room);

}  // namespace kono::console
