// A room as the protocol's messages show it.
#pragma once

#include <string>
#include <vector>

#include "server/chat/queries.hpp"
#include "server/rooms/audience.hpp"

namespace kono::rooms {

[[nodiscard]] std::string invite_link(RoomCode code, const core::LinkBase& links);
/// Those in its seats and whoever is invited, each once.
[[nodiscard]] std::vector<PlayerId> players_in(const GameHeader& game);
/// Nothing for an empty seat.
[[nodiscard]] std::optional<proto::Person> person_of(const Occupant& occupant);
[[nodiscard]] proto::ChatLine view_of(const chat::Line& line, std::string name);
[[nodiscard]] proto::RoomSummary summary_of(const RoomRecord& room, BySide<bool> connected);
[[nodiscard]] proto::State state_of(const Match& match, const Audience& audience, Uptime now, bool abandoned);

}  // namespace kono::rooms
