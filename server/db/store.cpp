#include "server/db/store.hpp"

#include <utility>

#include "server/system/log.hpp"

namespace kono::db {

Store::Store(const std::filesystem::path& folder, Sync sync, secrets::Entropy& entropy) try : file_{folder, sync} {
  if (database_.integer("SELECT count(*) FROM server") == 0) {
    database_.run("INSERT INTO server VALUES (?, 0)", secrets::random_secret(entropy));
  }
  Query row = database_.query("SELECT secret, uptime_ms FROM server");
  if (row.next()) {
    secret_ = row.bytes();
    uptime_ = core::Uptime{core::Millis{row.integer()}};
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

Expected<void> Store::check() {
  return attempt([&] {
    file_.renew_lock();
    file_.ensure_in_place();
  });
}

Expected<void> Store::close(core::WallTime now) {
  return attempt([&] {
    file_.close();
    rooms_.fold_journal(now);
  });
}

Expected<void> Store::transaction(const std::function<void()>& write_all) {
  Expected<void> stored = write([&] {
    tick_.open();
    write_all();
    tick_.commit();
  });
  if (!stored) tick_.roll_back();
  return stored;
}

void Store::log_failed_read(const core::StorageError& error) {
  log::error("Cannot read the database: {}.", error.what());
}

Expected<void> Store::save_uptime(core::Uptime uptime) {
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
  });
}

}  // namespace kono::db
