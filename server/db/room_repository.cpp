#include "server/db/room_repository.hpp"

#include <algorithm>
#include <utility>

#include "server/db/rows.hpp"
#include "server/system/log.hpp"

namespace kono::db {
namespace {

template <std::invocable Work>
Expected<std::invoke_result_t<Work>> read(Work work) {
  try {
    return work();
  } catch (const DatabaseError& error) {
    log::error("Cannot read the database: {}.", error.what());
    return fault(error.what());
  }
}

}  // namespace

/// For work that nobody waits for, and whose failure must not stop play.
void RoomRepository::log_failure_of(std::invocable auto work) try { work(); } catch (const DatabaseError& error) {
  if (std::exchange(housekeeping_failure_, error.what()) != error.what()) {
    log::error("Cannot tidy the database{}: {}.", error.is_damage() ? ", which is damaged" : "", error.what());
  }
}

void RoomRepository::fold_journal(rooms::WallTime now) {
  log_failure_of([&] { journal_.fold_all(now); });
}

void RoomRepository::write(const rooms::Changes& changes, rooms::WallTime now) {
  journal_.append(changes.plies);
  for (const rooms::RoomRecord* room : changes.rooms) write_room(database_, *room, now);
  for (const rooms::ChatRecord& line : changes.chat) write_chat(database_, line);
  for (const rooms::RoomCode room : changes.deleted) delete_room(database_, room);
}

void RoomRepository::committed(const rooms::Changes& changes, rooms::WallTime now) {
  journal_.committed(changes, now);
  log_failure_of([&] { journal_.fold_some(now); });
  if (!changes.parked.empty() || !changes.unparked.empty()) log_failure_of([&] { write_parked_clocks(changes); });
}

/// Apart from the tick's transaction, so that damage here stops no game. A clock that fails to be parked only stands.
void RoomRepository::write_parked_clocks(const rooms::Changes& changes) {
  database_.transaction([&] {
    if (!has_parked_ && !changes.parked.empty()) database_.run("DELETE FROM parked_clocks");
    for (const rooms::RoomCode room : changes.unparked)
      database_.run("DELETE FROM parked_clocks WHERE room = ?", room.text());
    for (const auto& [room, clock] : changes.parked) write_parked_clock(database_, room, clock);
  });
  has_parked_ |= !changes.parked.empty();
}

bool RoomRepository::delete_unused(rooms::WallTime since) {
  if (database_.in_transaction()) return true;  // The sweep has transactions of its own.
  invites_.begin(since);
  log_failure_of([&] { invites_.step(); });
  return invites_.is_due();
}

Expected<std::optional<rooms::RoomRecord>> RoomRepository::load_room(rooms::RoomCode code) {
  return read([&] { return read_whole_room(code); });
}

Expected<std::optional<rooms::GameRecord>> RoomRepository::load_game(rooms::GameId id) {
  return read([&]() -> std::optional<rooms::GameRecord> {
    // Only an unfinished game can have plies in the journal, and it is its room's present one.
    Query row = database_.query("SELECT room FROM games WHERE id = ? AND reason IS NULL", id.text());
    if (!row.next()) return read_game(database_, id);
    return value_or_damage(read_whole_room(value_or_damage(rooms::RoomCode::parse(row.bytes())))).current;
  });
}

Expected<std::vector<proto::ChatLine>> RoomRepository::load_chat(rooms::RoomCode code) {
  return read([&] { return read_chat(database_, code); });
}

Expected<rooms::ChatStatus> RoomRepository::chat_status(rooms::RoomCode code,
                                                        const std::optional<secrets::Digest>& key) {
  return read([&] {
    return rooms::ChatStatus{
        .last_line = database_.integer("SELECT line FROM chat WHERE room = ? ORDER BY id DESC LIMIT 1", code.text()),
        .knows_key = key && database_.integer("SELECT 1 FROM chat WHERE room = ? AND key = ?", code.text(), *key) != 0};
  });
}

Expected<std::optional<rooms::RoomCode>> RoomRepository::find_creator(const secrets::Digest& creator) {
  return read([&]() -> std::optional<rooms::RoomCode> {
    Query row = database_.query("SELECT code FROM rooms WHERE creator = ?", creator);
    if (!row.next()) return {};
    return value_or_damage(rooms::RoomCode::parse(row.bytes()));
  });
}

Expected<std::vector<rooms::RoomCode>> RoomRepository::public_games(rooms::WallTime since, std::size_t limit) {
  return read([&] {
    std::vector<rooms::RoomCode> codes;
    Query row = database_.query("SELECT code FROM rooms WHERE listed_at > ? ORDER BY listed_at DESC LIMIT ?",
                                since.time_since_epoch().count(), static_cast<std::int64_t>(limit));
    while (row.next()) codes.push_back(value_or_damage(rooms::RoomCode::parse(row.bytes())));
    return codes;
  });
}

Expected<std::vector<std::pair<rooms::RoomCode, rooms::Uptime>>> RoomRepository::next_flags(std::size_t limit) {
  return read([&] {
    std::vector<std::pair<rooms::RoomCode, rooms::Uptime>> flags;
    const auto add = [&](const char* sql) {
      for (Query row = database_.query(sql, static_cast<std::int64_t>(limit)); row.next();) {
        const auto code = row.id<rooms::RoomCode>();
        flags.emplace_back(code, rooms::Millis{row.integer()});
      }
    };
    add("SELECT code, due_at FROM rooms WHERE due_at IS NOT NULL ORDER BY due_at LIMIT ?");
    if (has_parked_) add("SELECT room, flag_falls_at FROM parked_clocks ORDER BY flag_falls_at LIMIT ?");
    std::ranges::stable_sort(flags, {}, [](const auto& flag) { return flag.second; });
    if (flags.size() > limit) flags.resize(limit);
    return flags;
  });
}

void RoomRepository::write_game(rooms::RoomCode room, const rooms::GameRecord& game) {
  db::write_game(tick_.write(), room, game);
}

/// The row stays, empty, so that its number is not used again and a repeat with its key says nothing.
bool RoomRepository::delete_line(rooms::RoomCode room, std::int64_t line) {
  const std::int64_t id =
      database_.integer("SELECT id FROM chat WHERE room = ? AND line = ? AND text != ''", room, line);
  if (id != 0) tick_.write().run("UPDATE chat SET name = '', text = '', player = NULL WHERE id = ?", id);
  return id != 0;
}

void RoomRepository::write_token(rooms::RoomCode room, const secrets::Digest& token, players::DeviceId device) {
  tick_.write().run("REPLACE INTO tokens (room, token, device) VALUES (?, ?, ?)", room, token, device);
}

std::optional<players::DeviceId> RoomRepository::holder_of_token(rooms::RoomCode room, const secrets::Digest& token) {
  Query row = database_.query("SELECT device FROM tokens WHERE room = ? AND token = ?", room, token);
  return row.next() ? row.maybe_id<players::DeviceId>() : std::nullopt;
}

/// Each game is the rematch of the one before it, so the seat's side alternates.
void RoomRepository::adopt_earlier_games(const rooms::RoomRecord& room, Side side, players::PlayerId player) {
  std::vector<std::int64_t> rows;
  for (Query row = database_.query("SELECT rowid FROM games WHERE room = ? AND id != ? ORDER BY rowid DESC LIMIT ?",
                                   room.code, room.current.id, static_cast<std::int64_t>(rooms::kMostGamesMoved));
       row.next();) {
    rows.push_back(row.integer());
  }
  if (rows.empty()) return;
  Database& database = tick_.write();
  for (const std::int64_t row : rows) {
    side = opponent(side);
    database.run(side == Side::black ? "UPDATE games SET black_player = nullif(?, white_player) WHERE rowid = ?"
                                     : "UPDATE games SET white_player = nullif(?, black_player) WHERE rowid = ?",
                 player, row);
  }
}

void RoomRepository::reassign(players::PlayerId from, std::optional<players::PlayerId> to) {
  Database& database = tick_.write();
  // A challenge to nobody is aborted, or else anyone could take the seat.
  if (!to) {
    database.run(R"sql(
        UPDATE games SET reason = 'aborted' WHERE reason IS NULL AND id IN (SELECT game FROM rooms WHERE invited = ?))sql",
                 from);
    database.run("UPDATE rooms SET rev = rev + 1, black_open_for = NULL, white_open_for = NULL WHERE invited = ?",
                 from);
    database.run("UPDATE games SET black_name = 'Guest' WHERE black_player = ?", from);
    database.run("UPDATE games SET white_name = 'Guest' WHERE white_player = ?", from);
  }
  for (const char* const sql :
       {"UPDATE games SET black_player = nullif(?2, white_player) WHERE black_player = ?1",
        "UPDATE games SET white_player = nullif(?2, black_player) WHERE white_player = ?1",
        "UPDATE rooms SET black_open_for = nullif(?2, white_open_for) WHERE black_open_for = ?1",
        "UPDATE rooms SET white_open_for = nullif(?2, black_open_for) WHERE white_open_for = ?1",
        "UPDATE rooms SET invited = ?2 WHERE invited = ?1", "UPDATE chat SET player = ?2 WHERE player = ?1"}) {
    database.run(sql, from, to);
  }
}

std::size_t RoomRepository::count_games(players::PlayerId player, std::size_t most) {
  return static_cast<std::size_t>(database_.integer(R"sql(
      SELECT count(*) FROM (SELECT 1 FROM games WHERE black_player = ?1 UNION ALL
                            SELECT 1 FROM games WHERE white_player = ?1 UNION ALL
                            SELECT 1 FROM rooms WHERE invited = ?1 LIMIT ?2))sql",
                                                    player, static_cast<std::int64_t>(most)));
}

/// The plus signs make SQLite search by `one`, whose games have been counted.
bool RoomRepository::share_unfinished_game(players::PlayerId one, players::PlayerId other) {
  return database_.integer(R"sql(
      SELECT 1 FROM rooms JOIN games ON id = game WHERE reason IS NULL
        AND (black_open_for = ?1 AND +white_open_for = ?2 OR white_open_for = ?1 AND +black_open_for = ?2))sql",
                           one, other) != 0;
}

std::optional<rooms::RoomRecord> RoomRepository::read_whole_room(rooms::RoomCode code) {
  auto room = read_room(database_, code);
  if (!room) return {};
  journal_.complete(*room);
  if (has_parked_ && room->time_control) room->parked = read_parked_clock(database_, code, room->rev);
  return room;
}

}  // namespace kono::db
