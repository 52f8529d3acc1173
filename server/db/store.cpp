#include "server/db/store.hpp"

#include "server/system/log.hpp"

namespace kono::db {

Store::Store(const Settings& settings, secrets::Entropy& entropy) try : file_{settings} {
  if (!database().exists("SELECT 1 FROM server")) {
    database().write("INSERT INTO server VALUES (?, 0)", secrets::random_secret(entropy));
    database().commit();
  }
  std::tie(secret_, first_uptime_) =
      *database().first<std::string, std::chrono::milliseconds>("SELECT secret, uptime_ms FROM server");
} catch (const Error& error) {
  if (error.kind() == Error::Kind::advice) throw;
  const std::string file = database_in(settings.folder).string();
  if (error.is_damage()) {
    throw std::runtime_error{
        fmt::format("The database {} is damaged ({}), and has been left as it is. Use `kono-server restore` with a "
                    "backup, or move it and any -wal file away to start afresh.",
                    file, error.what())};
  }
  throw std::runtime_error{fmt::format("Cannot open the database {}: {}.", file, error.what())};
}

bool Store::commit(const std::function<void()>& finish) {
  const bool stored = succeeds([&] {
    finish();
    database().commit();
  });
  if (!stored) database().roll_back();
  if (stored && !std::exchange(failure_, {}).empty()) log::info("The database can be written again.");
  return stored;
}

bool Store::save_uptime(std::chrono::milliseconds uptime) {
  return commit([&] {
    try {
      // SQLite would skip an update to the same value.
      database().write("DELETE FROM server");
      database().write("INSERT INTO server VALUES (?, ?)", secret_, uptime);
    } catch (const Error& error) {
      if (!error.is_damage()) throw;
      database().roll_back();
      log::error("Cannot store the uptime, because the database is damaged: {}. Play goes on.", error.what());
    }
    file_.renew_lock();
  });
}

bool Store::check() {
  return succeeds([&] {
    file_.renew_lock();
    file_.ensure_in_place();
  });
}

bool Store::close() {
  return succeeds([&] {
    file_.ensure_in_place();
    database().checkpoint_on_close();
  });
}

bool Store::succeeds(const std::function<void()>& work) {
  std::string failure;
  try {
    work();
    return true;
  } catch (const Error& error) {
    failure = error.kind() == Error::Kind::advice ? error.what()
              : error.is_damage()                 ? fmt::format("It is damaged ({}). Restore a backup.", error.what())
                                                  : fmt::format("The cause: {}.", error.what());
  }
  if (std::exchange(failure_, failure) != failure) {
    log::error("Cannot write to the database, so games are paused. {}", failure);
  }
  return false;
}

}  // namespace kono::db
