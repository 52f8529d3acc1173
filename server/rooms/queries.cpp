#include "server/rooms/queries.hpp"

#include "server/db/row_layout.hpp"
#include "server/rooms/terms_columns.hpp"

namespace kono::rooms {
namespace {

constexpr auto kRoomColumns = [](auto& column, auto& room) {
  column.key("code", room.code);
  column.fixed("salt", room.salt);
  column.fixed("creator", room.creator);
  column.fixed("is_final", room.policy.is_final);
  column.fixed("first_move_ms", room.policy.first_move);
  column("active_at", room.active);
  column("rev", room.rev);
  column("rematches", room.rematches);
  column.by_side(room.seats, [&](auto& seat) {
    column("half_points", seat.half_points);
    column("seen_until", seat.seen_until);
    column("has_opened", seat.has_opened);
  });
  column.by_side(room.clock, [&](auto& left) { column("ms", left); });
  column.optional(room.parked, [&](auto& clock) {
    column("parked_in_run", clock.run);
    column("turn_began", clock.turn_began);
    column("mover_left_at", clock.mover_left_at);
  });
};

constexpr auto kHeaderColumns = [](auto& column, auto& game) {
  column.key("id", game.id);
  column.fixed("room", game.room);
  column("group_id", game.group);
  column.fixed("public", game.is_public);
  column("started_at", game.started);
  column("active_at", game.active);
  column("status", game.status);
  kTermsColumns(column, game.terms);
  column.by_side(game.occupants, [&](auto& occupant) {
    column("player", occupant.player);
    column("bot", occupant.bot);
    column("plays_as", occupant.plays_as);
    column("guest", occupant.guest);
  });
  column("invited", game.invited);
  column.optional(game.offer, [&](auto& offer) {
    column("offer", offer.kind);
    column("offer_by", offer.by);
    column("offer_standing", offer.standing);
  });
  kResultColumns(column, game.result);
  column.optional(game.abort, [&](auto& abort) {
    column("aborted_by", abort.by);
    column("no_show", abort.no_show);
  });
};

/// A Game is stored as text, and becomes one again by being replayed.
struct GameRow : GameHeader {
  std::string start;
  std::string moves;
};

constexpr auto kGameColumns = [](auto& column, auto& game) {
  kHeaderColumns(column, game);
  column.fixed("start", game.start);
  column("moves", game.moves);
};

constexpr auto kTokenColumns = [](auto& column, auto& token) {
  column.key("room", token.room);
  column.key("token", token.digest);
  column("seat", token.seat);
  column("device", token.device);
  column("borrowed", token.borrowed);
  column("rescues", token.rescues);
};

const db::RowLayout<RoomRecord, kRoomColumns> kRooms{"rooms"};
const db::RowLayout<GameHeader, kHeaderColumns> kHeaders{"games"};
const db::RowLayout<GameRow, kGameColumns> kGames{"games"};
const db::RowLayout<Token, kTokenColumns> kTokens{"tokens"};

GameRecord to_record(db::Database& database, const GameRow& row) {
  const Variant variant = row.terms.variant;
  GameRecord record{static_cast<const GameHeader&>(row),
                    Game{variant, db::value_or_damage(parse_position(row.start, variant))}};
  replay(record.game, row.moves);
  if (record.result) record.game.end(*record.result);
  read_names(database, record);
  return record;
}

}  // namespace

std::optional<RoomRecord> read_room(db::Database& database, RoomCode code) {
  std::optional<RoomRecord> room = kRooms.find(database, "WHERE code = ?", code);
  if (!room) return {};
  room->current = to_record(
      database, db::value_or_damage(kGames.find(database, "WHERE room = ? ORDER BY number DESC LIMIT 1", code)));
  return room;
}

void write_room(db::Database& database, const RoomRecord& room) {
  const Game& game = room.current.game;
  GameRow row{static_cast<const GameHeader&>(room.current), to_string(game.start())};
  row.moves.reserve(game.moves().size() * kPlyLength);
  for (const Move move : game.moves()) row.moves.append(spell(move).data(), kPlyLength);
  kRooms.write(database, room);
  kGames.write(database, row);
}

void delete_room(db::Database& database, RoomCode code) { database.write("DELETE FROM rooms WHERE code = ?", code); }

bool has_room(db::Database& database, RoomCode code) {
  return database.exists("SELECT 1 FROM rooms WHERE code = ?", code);
}

std::optional<RoomCode> find_creator(db::Database& database, const Digest& creator) {
  return database.first<RoomCode>("SELECT code FROM rooms WHERE creator = ?", creator);
}

GameHeader read_header(db::Database& database, std::int64_t number) {
  GameHeader game = db::value_or_damage(kHeaders.find(database, "WHERE number = ?", number));
  read_names(database, game);
  return game;
}

GameRecord read_game(db::Database& database, std::int64_t number) {
  return to_record(database, db::value_or_damage(kGames.find(database, "WHERE number = ?", number)));
}

std::optional<std::int64_t> number_of(db::Database& database, GameId game) {
  return database.first<std::int64_t>("SELECT number FROM games WHERE id = ?", game);
}

void read_names(db::Database& database, GameHeader& game) {
  for (const Side side : kSides) {
    Occupant& occupant = game.occupants[side];
    if (occupant.player) occupant.player_name = players::read_name(database, *occupant.player, game.group);
  }
}

void replay(Game& game, std::string_view moves) {
  for (; !moves.empty(); moves.remove_prefix(kPlyLength)) {
    if (!game.play(db::value_or_damage(parse_move(moves.substr(0, kPlyLength))))) {
      throw db::Error{db::Error::Kind::damage, "a stored game holds an illegal move"};
    }
  }
}

std::size_t delete_earlier_games(db::Database& database, RoomCode room, std::size_t limit) {
  return database.write(R"sql(
      DELETE FROM games WHERE number IN (SELECT number FROM games
        WHERE room = ?1 AND number < (SELECT max(number) FROM games WHERE room = ?1) ORDER BY number LIMIT ?2))sql",
                        room, limit);
}

void delete_game(db::Database& database, GameId game) { database.write("DELETE FROM games WHERE id = ?", game); }

std::vector<RoomCode> open_rooms_of(db::Database& database, PlayerId player, std::size_t limit) {
  return database.all<RoomCode>(R"sql(
      SELECT room, started_at FROM games INDEXED BY games_open_black
      WHERE black_player = ?1 AND (status != 'over' OR offer IS NOT NULL) UNION ALL
      SELECT room, started_at FROM games INDEXED BY games_open_white
      WHERE white_player = ?1 AND (status != 'over' OR offer IS NOT NULL) UNION ALL
      SELECT room, started_at FROM games WHERE invited = ?1 AND status = 'waiting' ORDER BY 2 DESC LIMIT ?2)sql",
                                player, limit);
}

std::vector<RoomCode> public_rooms(db::Database& database, proto::Status status, WallTime since) {
  return database.all<RoomCode>(R"sql(
      SELECT room FROM games WHERE public AND (status = 'playing' OR status = 'waiting' AND per_move_ms IS NOT NULL)
        AND status = ? AND active_at > ? ORDER BY active_at DESC LIMIT ?)sql",
                                status, since, proto::kLobbySize);
}

/// Each game is the rematch of the one before it, so the seat's side alternates.
void adopt_earlier_games(db::Database& database, RoomCode room, Side side, PlayerId player) {
  for (const auto number : database.all<std::int64_t>(
           "SELECT number FROM games WHERE room = ? ORDER BY number DESC LIMIT ? OFFSET 1", room, kMostGamesMoved)) {
    side = opponent(side);
    const char* const sql =
        side == Side::black
            ? "UPDATE games SET black_player = ?, black_guest = NULL WHERE number = ? AND black_guest IS NOT NULL"
            : "UPDATE games SET white_player = ?, white_guest = NULL WHERE number = ? AND white_guest IS NOT NULL";
    if (database.write(sql, player, number) == 0) return;
  }
}

bool has_more_games_than(db::Database& database, PlayerId player, std::size_t count) {
  return database.exists(R"sql(
      SELECT 1 FROM games WHERE black_player = ?1 UNION ALL SELECT 1 FROM games WHERE white_player = ?1 UNION ALL
      SELECT 1 FROM games WHERE invited = ?1 LIMIT 1 OFFSET ?2)sql",
                         player, count);
}

/// The plus signs make SQLite search among the games of `one`, who is known to have few.
bool share_unfinished_game(db::Database& database, PlayerId one, PlayerId other) {
  return database.exists(R"sql(
      SELECT 1 FROM games WHERE (black_player = ?1 OR white_player = ?1 OR invited = ?1)
        AND +status != 'over' AND ?2 IN (+black_player, +white_player, +invited))sql",
                         one, other);
}

void move_games(db::Database& database, PlayerId from, PlayerId into) {
  database.write("UPDATE games SET black_player = ?2 WHERE black_player = ?1", from, into);
  database.write("UPDATE games SET white_player = ?2 WHERE white_player = ?1", from, into);
  database.write("UPDATE games SET invited = ?2 WHERE invited = ?1", from, into);
}

std::optional<Token> read_token(db::Database& database, RoomCode room, const Digest& digest) {
  return kTokens.find(database, "WHERE room = ? AND token = ?", room, digest);
}

void write_token(db::Database& database, const Token& token) { kTokens.write(database, token); }

std::size_t count_borrowed_tokens(db::Database& database, RoomCode room, Side seat) {
  return *database.first<std::size_t>("SELECT count(*) FROM tokens WHERE room = ? AND seat = ? AND borrowed", room,
                                      seat);
}

void note_seat_borrowed(db::Database& database, RoomCode room, Side seat) {
  if (!database.exists("SELECT 1 FROM tokens WHERE room = ? AND seat = ? AND NOT borrowed", room, seat)) return;
  database.write("UPDATE tokens SET borrowed = 1 WHERE room = ? AND seat = ?", room, seat);
}

void delete_tokens(db::Database& database, RoomCode room, Side seat) {
  database.write("DELETE FROM tokens WHERE room = ? AND seat = ?", room, seat);
}

void end_rescues(db::Database& database, PlayerId player) {
  if (!database.exists("SELECT 1 FROM tokens WHERE rescues = ?", player)) return;
  database.write("DELETE FROM tokens WHERE rescues = ?", player);
}

}  // namespace kono::rooms
