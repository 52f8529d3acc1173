#include "server/store/store.hpp"

#include <utility>

#include "server/log/log.hpp"
#include "server/store/rows.hpp"
#include "server/store/schema.hpp"

namespace kono::store {
namespace {

Database open(const std::filesystem::path& file, Sync sync) {
  Database database{file, Database::Access::write};
  check_schema(database);
  database.script("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 16777216; PRAGMA temp_store = MEMORY");
  database.script(sync == Sync::full ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
  migrate(database);
  return database;
}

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

Store::Store(const std::filesystem::path& folder, Sync sync, rooms::Entropy& entropy) try
    : lock_{folder}, database_{open(database_in(folder), sync)}, journal_{database_} {
  if (database_.integer("SELECT count(*) FROM server") == 0) {
    database_.run("INSERT INTO server VALUES (?, 0)", rooms::random_secret(entropy));
  }
  Query row = database_.query("SELECT secret, uptime_ms FROM server");
  if (row.next()) {
    secret_ = row.bytes();
    uptime_ = rooms::Uptime{rooms::Millis{row.integer()}};
  }
  database_.checkpoint_on_close();
} catch (const DatabaseError& error) {
  const std::string file = database_in(folder).string();
  if (error.kind() == DatabaseError::Kind::damage) {
    throw std::runtime_error{
        fmt::format("The database {} is damaged ({}), and has been left as it is. Restore a backup, or move it away to "
                    "start afresh.",
                    file, error.what())};
  }
  throw std::runtime_error{fmt::format("Cannot open the database {}: {}.", file, error.what())};
}

Expected<void> Store::write(std::invocable auto work) {
  try {
    work();
    if (std::exchange(failing_, false)) log::info("The database can be written again.");
    return {};
  } catch (const DatabaseError& error) {
    if (!std::exchange(failing_, true)) {
      log::error("Cannot write to the database: {}. Games are paused until it can; check the disk.", error.what());
    }
    return fault(error.what());
  }
}

void Store::close(rooms::WallTime now) {
  (void)write([&] { journal_.fold_all(now); });
}

Expected<void> Store::commit(const rooms::Batch& batch) {
  auto written = write([&] {
    database_.transaction([&] {
      journal_.append(batch.plies);
      for (const auto& [room, game] : batch.replaced) write_game(database_, room, game);
      for (const rooms::RoomRecord* room : batch.rooms) write_room(database_, *room, batch.now);
      for (const auto& [room, line] : batch.chat) write_chat(database_, room, line);
    });
  });
  if (!written) return written;
  journal_.committed(batch);
  // The batch is safe whatever becomes of this, and what is not folded now will be later.
  (void)write([&] { journal_.fold_some(batch.now); });
  return {};
}

Expected<void> Store::tidy(rooms::Uptime uptime, rooms::WallTime unused_since) {
  return write([&] {
    database_.transaction([&] {
      // Deleting and inserting, unlike an update to the same value, always reaches the disk, and so tests it.
      database_.run("DELETE FROM server");
      database_.run("INSERT INTO server VALUES (?, ?)", secret_, uptime.time_since_epoch().count());
      delete_unused_rooms(database_, unused_since);
    });
    uptime_ = uptime;
  });
}

Expected<std::optional<rooms::RoomRecord>> Store::load_room(rooms::RoomCode code) {
  return read([&] { return read_whole_room(code); });
}

Expected<std::optional<rooms::GameRecord>> Store::load_game(rooms::GameId id) {
  return read([&]() -> std::optional<rooms::GameRecord> {
    // Only an unfinished game can have plies in the journal, and it is its room's present one.
    Query row = database_.query("SELECT room FROM games WHERE id = ? AND reason IS NULL", id.text());
    if (!row.next()) return read_game(database_, id);
    return intact(read_whole_room(intact(rooms::RoomCode::parse(row.bytes())))).current;
  });
}

Expected<std::optional<rooms::RoomCode>> Store::find_creator(const rooms::Digest& creator) {
  return read([&]() -> std::optional<rooms::RoomCode> {
    Query row = database_.query("SELECT code FROM rooms WHERE creator = ?", creator);
    if (!row.next()) return {};
    return intact(rooms::RoomCode::parse(row.bytes()));
  });
}

Expected<std::vector<rooms::RoomCode>> Store::public_rooms(rooms::WallTime since, std::size_t limit) {
  return read([&] {
    std::vector<rooms::RoomCode> codes;
    Query row = database_.query("SELECT code FROM rooms WHERE listed_at > ? ORDER BY listed_at DESC LIMIT ?",
                                since.time_since_epoch().count(), static_cast<std::int64_t>(limit));
    while (row.next()) codes.push_back(intact(rooms::RoomCode::parse(row.bytes())));
    return codes;
  });
}

std::optional<rooms::RoomRecord> Store::read_whole_room(rooms::RoomCode code) {
  auto room = read_room(database_, code);
  if (room) journal_.complete(*room);
  return room;
}

}  // namespace kono::store
