// Who gets a seat: by its token, by being its player, by being first, or by a link that the opponent asked for.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "server/rooms/room.hpp"

namespace kono::rooms {

inline constexpr int kMaxSpectators = 2000;

/// The token of the seat that is taken, or was reserved, with this key.
[[nodiscard]] std::string token_for_key(const RoomRecord& room, std::string_view key);

/// Gives a device a token for the seat of its player, unless it has that one already.
void issue_token(Context& context, const RoomRecord& room, std::string_view key, players::DeviceId device);

/// The seat that is already the sender's, by the request's token or key or as its player. Refuses a wrong token.
[[nodiscard]] Answer<std::optional<Hold>> find_seat(Context& context, const Room& room, const core::Session& session,
                                                    const proto::Join& request);

/// For someone who has no seat: gives them the free one if they want it and may have it. Refuses a spectator too many.
[[nodiscard]] Answer<std::optional<Hold>> admit(Context& context, Room& room, const core::Session& session,
                                                const proto::Join& request);

/// Gives a seat that has no player to the session's, with the earlier games of its room.
[[nodiscard]] Answer<> adopt_seat(Context& context, Room& room, const core::Session& session, const std::string& token);

/// Gives a seated player one more token for the other seat. No earlier token stops working.
[[nodiscard]] Answer<std::string> reseat_opponent(Room& room, const Visitor& player);

}  // namespace kono::rooms
