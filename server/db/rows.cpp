#include "server/db/rows.hpp"

#include "common/notation.hpp"
#include "server/db/row_layout.hpp"

namespace kono::db {
namespace {

/// The columns that rooms are searched by, which follow from the rest.
struct SearchKeys {
  std::optional<rooms::WallTime> listed_at;  ///< The last change, while it is public and its game is under way.
  std::optional<rooms::WallTime> unused_at;  ///< The last change, while a seat is empty.
  /// While its game is unfinished or a rematch is on offer: whose each seat is, or for whom it is kept.
  BySide<std::optional<rooms::PlayerId>> open_for;
  rooms::WallTime open_since;
};

constexpr auto kRoomColumns = [](auto& column, auto& room, auto& keys) {
  column.key("code", room.code);
  column("public", room.is_public);
  column.optional(room.time_control, [&](auto& control) {
    column("initial_ms", control.initial);
    column("increment_ms", control.increment);
  });
  column("salt", room.salt);
  column.fixed("creator", room.creator);
  column("rev", room.rev);
  column("rematches", room.rematches);
  column.optional(room.offer, [&](auto& offer) {
    column("offer", offer.kind);
    column("offer_by", offer.by);
    column("offer_standing", offer.standing);
  });
  column("game", room.current.id);
  column.by_side(room.seats, [&](auto& seat) {
    column("token", seat.token);
    column("spare_token", seat.spare_tokens);
    column("half_points", seat.half_points);
    column("seen_until", seat.seen_until);
  });
  column.by_side(room.clock, [&](auto& left) { column("ms", left); });
  column("per_move_ms", room.per_move);
  column("due_at", room.due);
  column("sharp", room.sharp);
  column.fixed("club", room.club);
  column("in_event", room.in_event);
  column("invited", room.invited);
  column("listed_at", keys.listed_at);
  column("unused_at", keys.unused_at);
  column.by_side(keys.open_for, [&](auto& player) { column("open_for", player); });
  column("open_since", keys.open_since);
};

/// A Game as it is stored. It becomes one again by being replayed.
struct GameText {
  Variant variant = Variant::standard;
  std::string start;
  std::string moves;
  std::optional<Result> result;
};

constexpr auto kGameColumns = [](auto& column, auto& room, auto& record, auto& game) {
  column.key("id", record.id);
  column.fixed("room", room);
  column("started_at", record.started);
  column.by_side(record.players, [&](auto& seat) {
    column.optional(seat, [&](auto& player) {
      column("name", player.name);
      column("bot", player.bot);
    });
  });
  column.by_side(record.owners, [&](auto& owner) { column("player", owner); });
  column("variant", game.variant);
  column("start", game.start);
  column("moves", game.moves);
  column.optional(game.result, [&](auto& result) {
    column("reason", result.reason);
    column("winner", result.winner);
  });
};

constexpr auto kChatColumns = [](auto& column, auto& record) {
  column("room", record.room);
  column("name", record.line.name);
  column("side", record.line.side);
  column("text", record.line.text);
  column("line", record.line.line);
  column("said_at", record.line.at);
  column("key", record.key);
  column("player", record.player);
};

constexpr auto kParkedClockColumns = [](auto& column, auto& room, auto& clock) {
  column.key("room", room);
  column("rev", clock.rev);
  column("turn_began", clock.turn_began);
  column("mover_left_at", clock.mover_left_at);
  column("flag_falls_at", clock.flag_falls_at);
};

const RowLayout<kRoomColumns, rooms::RoomRecord, SearchKeys> kRooms{"rooms", "WHERE code = ?"};
const RowLayout<kGameColumns, rooms::RoomCode, rooms::GameRecord, GameText> kGames{"games", "WHERE id = ?"};
const RowLayout<kChatColumns, rooms::ChatRecord> kChat{"chat", "WHERE room = ? AND text != '' ORDER BY id"};
const RowLayout<kParkedClockColumns, rooms::RoomCode, rooms::ParkedClock> kParkedClocks{"parked_clocks",
                                                                                        "WHERE room = ? AND rev = ?"};

}  // namespace

void write_room(Database& database, const rooms::RoomRecord& room, rooms::WallTime now) {
  const rooms::GameRecord& game = room.current;
  SearchKeys keys{.open_since = game.started};
  if (room.is_public && game.status() == proto::Status::playing) keys.listed_at = now;
  if (!game.is_full()) keys.unused_at = now;
  for (const Side side : kSides) {
    if (!game.game.result() || room.offer) keys.open_for[side] = game.players[side] ? game.owners[side] : room.invited;
  }
  kRooms.write(database, room, keys);
  // Games that start in the same second are listed by row, so an invite's row moves to the end when it is taken up.
  if (room.rev == 1 && (game.owners.black || game.owners.white)) {
    database.run(R"sql(
        UPDATE games SET rowid = (SELECT max(rowid) + 1 FROM games)
        WHERE id = ? AND (black_name IS NULL OR white_name IS NULL))sql",
                 game.id);
  }
  write_game(database, room.code, game);
  // Or after a crash, uptime could start again from before the turn began.
  if (room.due) {
    database.run("UPDATE server SET uptime_ms = max(uptime_ms, ?)",
                 (*room.due - *room.per_move).time_since_epoch().count());
  }
}

void write_game(Database& database, rooms::RoomCode room, const rooms::GameRecord& record) {
  const Game& game = record.game;
  GameText text{.variant = game.variant(), .start = to_string(game.start()), .result = game.result()};
  text.moves.reserve(game.moves().size() * kPlyLength);
  for (const Move move : game.moves()) text.moves.append(spell(move).data(), kPlyLength);
  kGames.write(database, room, record, text);
}

void write_chat(Database& database, const rooms::ChatRecord& record) {
  kChat.write(database, record);
  database.run(R"sql(
      DELETE FROM chat WHERE room = ?1
        AND id <= (SELECT id FROM chat WHERE room = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2))sql",
               record.room.text(), std::int64_t{rooms::kChatLinesKept});
}

void write_parked_clock(Database& database, rooms::RoomCode room, const rooms::ParkedClock& clock) {
  kParkedClocks.write(database, room, clock);
}

void delete_room(Database& database, rooms::RoomCode room) {
  for (const char* const sql :
       {"DELETE FROM chat WHERE room = ?", "DELETE FROM tokens WHERE room = ?", "DELETE FROM games WHERE room = ?",
        "DELETE FROM parked_clocks WHERE room = ?", "DELETE FROM rooms WHERE code = ?"}) {
    database.run(sql, room);
  }
}

std::optional<rooms::RoomRecord> read_room(Database& database, rooms::RoomCode code) {
  rooms::RoomRecord room;
  SearchKeys keys;
  Query rows = kRooms.find(database, code.text());
  if (!kRooms.read(rows, room, keys)) return {};
  room.current = value_or_damage(read_game(database, room.current.id));
  return room;
}

std::optional<rooms::GameRecord> read_game(Database& database, rooms::GameId id) {
  rooms::RoomCode room;
  rooms::GameRecord record;
  GameText text;
  Query rows = kGames.find(database, id.text());
  if (!kGames.read(rows, room, record, text)) return {};
  record.game = Game{text.variant, value_or_damage(parse_position(text.start, text.variant))};
  replay(record.game, text.moves);
  if (text.result) record.game.end(*text.result);
  for (const Side side : kSides) {
    if (record.owners[side] && record.players[side])
      read_name(database, record.owners[side]->text(), record.players[side]->name);
  }
  return record;
}

std::vector<proto::ChatLine> read_chat(Database& database, rooms::RoomCode room) {
  std::vector<proto::ChatLine> chat;
  Query rows = kChat.find(database, room.text());
  for (rooms::ChatRecord record; kChat.read(rows, record);) chat.push_back(std::move(record.line));
  return chat;
}

std::optional<rooms::ParkedClock> read_parked_clock(Database& database, rooms::RoomCode room, proto::Rev rev) {
  rooms::ParkedClock clock;
  Query rows = kParkedClocks.find(database, room.text(), rev);
  return kParkedClocks.read(rows, room, clock) ? std::optional{clock} : std::nullopt;
}

void read_name(Database& database, std::string_view player, std::string& name) {
  Query row = database.query("SELECT name FROM players WHERE id = ? AND name != ''", player);
  if (row.next()) name = row.bytes();
}

void replay(Game& game, std::string_view moves) {
  for (; !moves.empty(); moves.remove_prefix(kPlyLength)) {
    if (!game.play(value_or_damage(parse_move(moves.substr(0, kPlyLength))))) {
      throw DatabaseError{DatabaseError::Kind::damage, "a stored game holds an illegal move"};
    }
  }
}

}  // namespace kono::db
