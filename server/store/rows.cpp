#include "server/store/rows.hpp"

#include "common/notation.hpp"
#include "server/store/row_layout.hpp"

namespace kono::store {
namespace {

constexpr std::size_t kPlyLength = spell(Move::pass()).size();

/// The time of a room's last change, in the columns that the lobby and the sweep of invites search by.
struct RoomDates {
  std::optional<rooms::WallTime> listed_at;  ///< While it is public and its game is under way.
  std::optional<rooms::WallTime> unused_at;  ///< While a seat is empty.
};

constexpr auto kRoomColumns = [](auto& column, auto& room, auto& dates) {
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
  column("listed_at", dates.listed_at);
  column("unused_at", dates.unused_at);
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
  column("room", room);
  column("started_at", record.started);
  column.by_side(record.players, [&](auto& seat) {
    column.optional(seat, [&](auto& player) {
      column("name", player.name);
      column("bot", player.bot);
    });
  });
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
};

constexpr auto kParkedClockColumns = [](auto& column, auto& room, auto& clock) {
  column.key("room", room);
  column("rev", clock.rev);
  column("turn_began", clock.turn_began);
  column("mover_left_at", clock.mover_left_at);
  column("flag_falls_at", clock.flag_falls_at);
};

const RowLayout<kRoomColumns, rooms::RoomRecord, RoomDates> kRooms{"rooms", "WHERE code = ?"};
const RowLayout<kGameColumns, rooms::RoomCode, rooms::GameRecord, GameText> kGames{"games", "WHERE id = ?"};
const RowLayout<kChatColumns, rooms::ChatRecord> kChat{"chat", "WHERE room = ? ORDER BY id"};
const RowLayout<kParkedClockColumns, rooms::RoomCode, rooms::ParkedClock> kParkedClocks{"parked_clocks",
                                                                                        "WHERE room = ? AND rev = ?"};

}  // namespace

void write_room(Database& database, const rooms::RoomRecord& room, rooms::WallTime now) {
  RoomDates dates;
  if (room.is_public && room.current.status() == proto::Status::playing) dates.listed_at = now;
  if (!room.current.is_full()) dates.unused_at = now;
  kRooms.write(database, room, dates);
  write_game(database, room.code, room.current);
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

std::optional<rooms::RoomRecord> read_room(Database& database, rooms::RoomCode code) {
  rooms::RoomRecord room;
  RoomDates dates;
  Query rows = kRooms.find(database, code.text());
  if (!kRooms.read(rows, room, dates)) return {};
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

void replay(Game& game, std::string_view moves) {
  for (; !moves.empty(); moves.remove_prefix(kPlyLength)) {
    if (!game.play(value_or_damage(parse_move(moves.substr(0, kPlyLength))))) {
      throw DatabaseError{DatabaseError::Kind::damage, "a stored game holds an illegal move"};
    }
  }
}

}  // namespace kono::store
