// A room as the protocol's messages show it.
#pragma once

#include <string>
#include <vector>

#include "server/rooms/audience.hpp"

namespace kono::rooms {

[[nodiscard]] std::string invite_link(RoomCode code, const core::LinkBase& links);

[[nodiscard]] proto::RoomSummary summary_of(const RoomRecord& room, BySide<bool> connected);
[[nodiscard]] proto::State state_of(const Match& match, const Audience& audience, Uptime now, bool abandoned);
[[nodiscard]] proto::Joined joined_for(const Visitor& visitor, const RoomRecord& room,
                                       std::vector<proto::ChatLine> chat);

}  // namespace kono::rooms
