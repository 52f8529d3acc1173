#include "server/store/store.hpp"

#include <utility>

#include "server/log/log.hpp"
#include "server/store/rows.hpp"

namespace kono::store {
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

Store::Store(const std::filesystem::path& folder, Sync sync, secrets::Entropy& entropy) try : file_{folder, sync} {
  if (database_.integer("SELECT count(*) FROM server") == 0) {
    database_.run("INSERT INTO server VALUES (?, 0)", secrets::random_secret(entropy));
  }
  Query row = database_.query("SELECT secret, uptime_ms FROM server");
  if (row.next()) {
    secret_ = row.bytes();
    uptime_ = rooms::Uptime{rooms::Millis{row.integer()}};
  }
} catch (const DatabaseError& error) {
  const std::string file = database_in(folder).string();
  if (error.is_damage()) {
    throw std::runtime_error{
        fmt::format("The database {} is damaged ({}), and has been left as it is. Restore a backup, or move it and any "
                    "-wal file away to start afresh.",
                    file, error.what())};
  }
  throw std::runtime_error{fmt::format("Cannot open the database {}: {}.", file, error.what())};
}

/// Turns a failure into a value, and logs it.
Expected<void> Store::attempt(std::invocable auto work) {
  std::string failure;
  try {
    work();
    return {};
  } catch (const DatabaseError& error) {
    failure = error.is_damage() ? fmt::format("It is damaged ({}). Restore a backup.", error.what())
                                : fmt::format("The cause: {}.", error.what());
  } catch (const std::runtime_error& error) {
    failure = error.what();
  }
  if (std::exchange(write_failure_, failure) != failure) {
    log::error("Cannot write to the database, so games are paused. {}", failure);
  }
  return fault(failure);
}

Expected<void> Store::write(std::invocable auto work) {
  return attempt([&] {
    file_.ensure_in_place();
    work();
    if (!std::exchange(write_failure_, {}).empty()) log::info("The database can be written again.");
  });
}

/// For work that nobody waits for, and whose failure must not stop play.
void Store::log_failure_of(std::invocable auto work) try { work(); } catch (const DatabaseError& error) {
  if (std::exchange(housekeeping_failure_, error.what()) != error.what()) {
    log::error("Cannot tidy the database{}: {}.", error.is_damage() ? ", which is damaged" : "", error.what());
  }
}

Expected<void> Store::check() {
  return attempt([&] {
    file_.renew_lock();
    file_.ensure_in_place();
  });
}

void Store::do_housekeeping() {
  log_failure_of([&] { invites_.step(); });
}

Expected<void> Store::close(rooms::WallTime now) {
  return attempt([&] {
    file_.close();
    log_failure_of([&] { journal_.fold_all(now); });
  });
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
  log_failure_of([&] { journal_.fold_some(batch.now); });
  if (housekeeping_is_due() && std::exchange(last_housekeeping_, batch.now) != batch.now) do_housekeeping();
  return {};
}

Expected<void> Store::tidy(rooms::Uptime uptime, rooms::WallTime unused_since) {
  return write([&] {
    try {
      database_.transaction([&] {
        // Deleting and inserting, unlike an update to the same value, always reaches the disk, and so tests it.
        database_.run("DELETE FROM server");
        database_.run("INSERT INTO server VALUES (?, ?)", secret_, uptime.time_since_epoch().count());
      });
      uptime_ = uptime;
    } catch (const DatabaseError& error) {
      if (!error.is_damage()) throw;
      log::error("Cannot store the uptime, because the database is damaged: {}. Play goes on.", error.what());
    }
    file_.renew_lock();
    invites_.begin(unused_since);
    do_housekeeping();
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
    return value_or_damage(read_whole_room(value_or_damage(rooms::RoomCode::parse(row.bytes())))).current;
  });
}

Expected<std::optional<rooms::RoomCode>> Store::find_creator(const secrets::Digest& creator) {
  return read([&]() -> std::optional<rooms::RoomCode> {
    Query row = database_.query("SELECT code FROM rooms WHERE creator = ?", creator);
    if (!row.next()) return {};
    return value_or_damage(rooms::RoomCode::parse(row.bytes()));
  });
}

Expected<std::vector<rooms::RoomCode>> Store::public_rooms(rooms::WallTime since, std::size_t limit) {
  return read([&] {
    std::vector<rooms::RoomCode> codes;
    Query row = database_.query("SELECT code FROM rooms WHERE listed_at > ? ORDER BY listed_at DESC LIMIT ?",
                                since.time_since_epoch().count(), static_cast<std::int64_t>(limit));
    while (row.next()) codes.push_back(value_or_damage(rooms::RoomCode::parse(row.bytes())));
    return codes;
  });
}

std::optional<rooms::RoomRecord> Store::read_whole_room(rooms::RoomCode code) {
  auto room = read_room(database_, code);
  if (room) journal_.complete(*room);
  return room;
}

}  // namespace kono::store
