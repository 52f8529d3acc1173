#include "server/store/rows.hpp"

#include <algorithm>

#include "common/notation.hpp"

namespace kono::store {
namespace {

using rooms::Digest;
using rooms::Millis;

constexpr std::size_t kPlyLength = spell(Move::pass()).size();

std::int64_t ticks(auto time) { return time.time_since_epoch().count(); }

template <Named Enum>
std::optional<std::string_view> word(const std::optional<Enum>& value) {
  return value ? std::optional{name_of(*value)} : std::nullopt;
}

/// A member of an optional struct, or nothing.
template <class T, class Member>
std::optional<Member> member(const std::optional<T>& whole, Member T::* part) {
  return whole ? std::optional<Member>{(*whole).*part} : std::nullopt;
}

std::optional<std::int64_t> count(const std::optional<Millis>& time) {
  return time ? std::optional<std::int64_t>{time->count()} : std::nullopt;
}

template <Named Enum>
std::optional<Enum> read_word(Query& row) {
  const auto text = row.maybe_bytes();
  return text ? std::optional{intact(from_name<Enum>(*text))} : std::nullopt;
}

std::optional<Digest> read_digest(Query& row) {
  const auto bytes = row.maybe_bytes();
  if (!bytes) return {};
  Digest digest{};
  std::ranges::copy(intact(bytes->size() == digest.size() ? bytes : std::nullopt), digest.begin());
  return digest;
}

std::vector<rooms::ChatRecord> read_chat(Database& database, rooms::RoomCode room) {
  std::vector<rooms::ChatRecord> chat;
  Query row =
      database.query("SELECT name, side, text, line, said_at, key FROM chat WHERE room = ? ORDER BY id", room.text());
  while (row.next()) {
    proto::ChatLine line{std::string{row.bytes()}, intact(read_word<proto::Role>(row)), std::string{row.bytes()},
                         row.integer()};
    if (const auto at = row.maybe_integer()) line.at = Millis{*at};
    chat.push_back({std::move(line), read_digest(row)});
  }
  return chat;
}

}  // namespace

void write_room(Database& database, const rooms::RoomRecord& room, rooms::WallTime now) {
  const auto now_if = [&](bool condition) { return condition ? std::optional{ticks(now)} : std::nullopt; };
  const auto& [black, white] = room.seats;
  database.run(
      R"sql(
      INSERT INTO rooms VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT (code) DO UPDATE SET
        rev = ?7, rematches = ?8, offer = ?9, offer_by = ?10, game = ?11,
        black_token = ?12, black_spare_token = ?13, black_half_points = ?14, black_seen_until = ?15, black_ms = ?16,
        white_token = ?17, white_spare_token = ?18, white_half_points = ?19, white_seen_until = ?20, white_ms = ?21,
        listed_at = ?22, unused_at = ?23, offer_standing = ?24)sql",
      room.code.text(), room.is_public ? 1 : 0, count(member(room.time_control, &proto::TimeControl::initial)),
      count(member(room.time_control, &proto::TimeControl::increment)), room.salt, room.creator, room.rev,
      room.rematches, word(member(room.offer, &proto::Offer::kind)), word(member(room.offer, &proto::Offer::by)),
      room.current.id.text(),                                                                                //
      black.token, black.spare_token, black.half_points, ticks(black.seen_until), room.clock.black.count(),  //
      white.token, white.spare_token, white.half_points, ticks(white.seen_until), room.clock.white.count(),  //
      now_if(room.is_public && room.current.status() != proto::Status::over), now_if(!room.current.is_full()),
      room.offer && room.offer->standing ? 1 : 0);
  write_game(database, room.code, room.current);
}

void write_game(Database& database, rooms::RoomCode room, const rooms::GameRecord& record) {
  const Game& game = record.game;
  std::string moves;
  moves.reserve(game.moves().size() * kPlyLength);
  for (const Move move : game.moves()) moves.append(spell(move).data(), kPlyLength);
  const auto name = [&](Side side) { return member(record.players[side], &rooms::Entrant::name); };
  const auto bot = [&](Side side) { return word(record.players[side] ? record.players[side]->bot : std::nullopt); };
  database.run(
      R"sql(
      INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      ON CONFLICT (id) DO UPDATE SET
        started_at = ?3, black_name = ?6, black_bot = ?7, white_name = ?8, white_bot = ?9, winner = ?10, reason = ?11,
        moves = ?12)sql",
      record.id.text(), room.text(), ticks(record.started), name_of(game.variant()), to_string(game.start()),
      name(Side::black), bot(Side::black), name(Side::white), bot(Side::white),
      word(game.result() ? game.result()->winner : std::nullopt), word(member(game.result(), &Result::reason)), moves);
}

void write_chat(Database& database, rooms::RoomCode room, const rooms::ChatRecord& line) {
  database.run("INSERT INTO chat VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", room.text(), line.name, name_of(line.side),
               line.text, line.line, count(line.at), line.key);
  database.run(R"sql(
      DELETE FROM chat WHERE room = ?1
        AND id <= (SELECT id FROM chat WHERE room = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2))sql",
               room.text(), std::int64_t{rooms::kChatLinesKept});
}

std::optional<rooms::RoomRecord> read_room(Database& database, rooms::RoomCode code) {
  Query row = database.query(R"sql(
      SELECT public, initial_ms, increment_ms, salt, creator, rev, rematches, offer, offer_by, offer_standing, game,
             black_token, black_spare_token, black_half_points, black_seen_until, black_ms,
             white_token, white_spare_token, white_half_points, white_seen_until, white_ms
      FROM rooms WHERE code = ?)sql",
                             code.text());
  if (!row.next()) return {};
  rooms::RoomRecord room{.code = code, .is_public = row.integer() != 0};
  const auto initial = row.maybe_integer();
  const Millis increment{row.integer()};
  if (initial) room.time_control = {Millis{*initial}, increment};
  room.salt = row.bytes();
  room.creator = read_digest(row);
  room.rev = row.integer();
  room.rematches = static_cast<int>(row.integer());
  const auto offer = read_word<proto::OfferKind>(row);
  const auto offer_by = read_word<Side>(row);
  const bool standing = row.integer() != 0;
  if (offer) room.offer = {*offer, intact(offer_by), standing};
  room.current = intact(read_game(database, intact(rooms::GameId::parse(row.bytes()))));
  for (const Side side : kSides) {
    room.seats[side] = {read_digest(row), read_digest(row), static_cast<int>(row.integer()),
                        rooms::Uptime{Millis{row.integer()}}};
    room.clock[side] = Millis{row.integer()};
  }
  room.chat = read_chat(database, code);
  return room;
}

std::optional<rooms::GameRecord> read_game(Database& database, rooms::GameId id) {
  Query row = database.query(R"sql(
      SELECT started_at, variant, start, black_name, black_bot, white_name, white_bot, moves, winner, reason
      FROM games WHERE id = ?)sql",
                             id.text());
  if (!row.next()) return {};
  rooms::GameRecord record{.id = id, .started = rooms::WallTime{std::chrono::seconds{row.integer()}}};
  const Variant variant = intact(read_word<Variant>(row));
  record.game = Game{variant, intact(parse_position(row.bytes(), variant))};
  for (const Side side : kSides) {
    const auto name = row.maybe_bytes();
    const auto bot = read_word<BotLevel>(row);
    if (name) record.players[side] = {std::string{*name}, bot};
  }
  replay(record.game, row.bytes());
  const auto winner = read_word<Side>(row);
  if (const auto reason = read_word<Reason>(row)) record.game.end({winner, *reason});
  return record;
}

void replay(Game& game, std::string_view moves) {
  for (; !moves.empty(); moves.remove_prefix(kPlyLength)) {
    if (!game.play(intact(parse_move(moves.substr(0, kPlyLength))))) {
      throw DatabaseError{DatabaseError::Kind::damage, "a stored game holds an illegal move"};
    }
  }
}

}  // namespace kono::store
