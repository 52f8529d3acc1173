// Who gets a seat: by its token, by being first, or by a link that the opponent asked for.
#pragma once

#include <string>
#include <string_view>

#include "server/rooms/room.hpp"

namespace kono::rooms {

inline constexpr int kMaxSpectators = 2000;

/// The token of the seat that is taken, or was reserved, with this key.
[[nodiscard]] std::string token_for_key(const RoomRecord& room, std::string_view key);

/// A blank name becomes "Guest".
[[nodiscard]] std::string name_or_guest(const std::string& name);

/// Decides what a request to join is given, and fills a seat if that is what it asks.
[[nodiscard]] Answer<Identity> admit(Room& room, const proto::Join& request, secrets::Entropy& entropy);

/// Gives a seated player one more token for the other seat. No earlier token stops working.
[[nodiscard]] Answer<std::string> reseat_opponent(Room& room, const Visitor& player);

}  // namespace kono::rooms
