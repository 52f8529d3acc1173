// The rooms' chat. It is read from the database whenever it is needed, so a room in memory holds none of it.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "server/rooms/context.hpp"

namespace kono::rooms {

/// The lines that are kept, those of the present tick included.
[[nodiscard]] Answer<std::vector<proto::ChatLine>> chat_history(Context& context, RoomCode room);

/// Gives a line its number and time, and stores it. Nothing if a line with its key has been said already.
[[nodiscard]] Answer<std::optional<proto::ChatLine>> add_chat_line(Context& context, ChatRecord record);

/// About how much it takes to send.
[[nodiscard]] std::size_t chat_bytes(std::string_view text);

/// Drops the oldest lines until the rest take no more than so many bytes.
void trim_chat(std::vector<proto::ChatLine>& lines, std::size_t bytes);

}  // namespace kono::rooms
