// Rooms, games and chat as rows. What is read here lacks the plies that are still in the journal.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/notation.hpp"
#include "server/db/sqlite.hpp"
#include "server/rooms/records.hpp"

namespace kono::db {

inline constexpr std::size_t kPlyLength = spell(Move::pass()).size();

void write_room(Database& database, const rooms::RoomRecord& room, rooms::WallTime now);
void write_game(Database& database, rooms::RoomCode room, const rooms::GameRecord& record);
/// Also drops the room's lines beyond those that are kept.
void write_chat(Database& database, const rooms::ChatRecord& record);
void write_parked_clock(Database& database, rooms::RoomCode room, const rooms::ParkedClock& clock);
/// With its games and chat. Its plies may still be in the journal.
void delete_room(Database& database, rooms::RoomCode room);

[[nodiscard]] std::optional<rooms::RoomRecord> read_room(Database& database, rooms::RoomCode code);
[[nodiscard]] std::optional<rooms::GameRecord> read_game(Database& database, rooms::GameId id);
[[nodiscard]] std::vector<proto::ChatLine> read_chat(Database& database, rooms::RoomCode room);
[[nodiscard]] std::optional<rooms::ParkedClock> read_parked_clock(Database& database, rooms::RoomCode room,
                                                                  proto::Rev rev);

/// A player has one name in all their games. This leaves `name` as it is if they have given none.
void read_name(Database& database, std::string_view player, std::string& name);

/// Plays moves written as in the `moves` column.
void replay(Game& game, std::string_view moves);

}  // namespace kono::db
