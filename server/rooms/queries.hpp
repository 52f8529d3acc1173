// Rooms, their games and their seats' tokens in the database. What is read here lacks the plies in the journal.
#pragma once

#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "common/notation.hpp"
#include "server/rooms/records.hpp"

namespace kono::rooms {

inline constexpr std::size_t kPlyLength = spell(Move::pass()).size();
/// The cost of a request that moves games to a player is bounded by this.
inline constexpr std::size_t kMostGamesMoved = 1000;

/// Both go with the room's present game, and without its deadline.
[[nodiscard]] std::optional<RoomRecord> read_room(db::Database& database, RoomCode code);
void write_room(db::Database& database, const RoomRecord& room);
/// Its games and tokens go with it.
void delete_room(db::Database& database, RoomCode code);
[[nodiscard]] bool has_room(db::Database& database, RoomCode code);
[[nodiscard]] std::optional<RoomCode> find_creator(db::Database& database, const Digest& creator);

/// A game's number is its row's. It is what a list goes by, and is never shown.
[[nodiscard]] GameHeader read_header(db::Database& database, std::int64_t number);
[[nodiscard]] GameRecord read_game(db::Database& database, std::int64_t number);
[[nodiscard]] std::optional<std::int64_t> number_of(db::Database& database, GameId game);
/// Sets the names of the game's players to what their rows now hold.
void read_names(db::Database& database, GameHeader& game);
/// Plays moves that are written as in the `moves` column.
void replay(Game& game, std::string_view moves);
/// Deletes some of those that a rematch has replaced, oldest first. Gives how many.
std::size_t delete_earlier_games(db::Database& database, RoomCode room, std::size_t limit);
void delete_game(db::Database& database, GameId game);

/// The rooms where the player has a game that is unfinished or has a rematch on offer, or a challenge. Latest first.
[[nodiscard]] std::vector<RoomCode> open_rooms_of(db::Database& database, PlayerId player, std::size_t limit);
/// The public games that are under way, or the public invites to slow ones, that changed after `since`. Latest first.
[[nodiscard]] std::vector<RoomCode> public_rooms(db::Database& database, proto::Status status, WallTime since);

/// Gives a player the games before the present one in which a guest had their seat, or the latest kMostGamesMoved.
void adopt_earlier_games(db::Database& database, RoomCode room, Side side, PlayerId player);
[[nodiscard]] bool has_more_games_than(db::Database& database, PlayerId player, std::size_t count);
/// A challenge counts as one.
[[nodiscard]] bool share_unfinished_game(db::Database& database, PlayerId one, PlayerId other);
void move_games(db::Database& database, PlayerId from, PlayerId into);

[[nodiscard]] std::optional<Token> read_token(db::Database& database, RoomCode room, const Digest& digest);
void write_token(db::Database& database, const Token& token);
[[nodiscard]] std::size_t count_borrowed_tokens(db::Database& database, RoomCode room, Side seat);
/// Makes all of a seat's tokens count as borrowed.
void note_seat_borrowed(db::Database& database, RoomCode room, Side seat);
void delete_tokens(db::Database& database, RoomCode room, Side seat);
/// Ends the links that would take a seat from this player. It writes nothing if there are none.
void end_rescues(db::Database& database, PlayerId player);

}  // namespace kono::rooms
