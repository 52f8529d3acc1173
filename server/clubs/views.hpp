// A club and its events as the protocol's messages show them.
#pragma once

#include "server/clubs/club.hpp"

namespace kono::clubs {

[[nodiscard]] proto::Club club_message(Club& club, const core::LinkBase& links, Update update);
[[nodiscard]] proto::ClubSummary summary_of(Club& club, PlayerId reader);
[[nodiscard]] proto::CrossTable cross_table_of(Club& club, const Event& event);
[[nodiscard]] proto::ClubBoard board_of(Club& club, const rooms::RoomRecord& room);

}  // namespace kono::clubs
