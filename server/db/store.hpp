// The one SQLite database: its transactions, and a repository for each feature that stores anything.
#pragma once

#include <filesystem>
#include <string>

#include "server/core/feature.hpp"
#include "server/db/club_repository.hpp"
#include "server/db/database_file.hpp"
#include "server/db/history_repository.hpp"
#include "server/db/host_repository.hpp"
#include "server/db/notice_repository.hpp"
#include "server/db/player_repository.hpp"
#include "server/db/room_repository.hpp"
#include "server/db/tick_transaction.hpp"

namespace kono::db {

class Store final : public core::Storage {
 public:
  /// Throws std::runtime_error, with advice for the host. A database that is refused is left as it was.
  Store(const std::filesystem::path& folder, Sync sync, secrets::Entropy& entropy);

  [[nodiscard]] rooms::Repository& rooms() { return rooms_; }
  [[nodiscard]] players::Repository& players() { return players_; }
  [[nodiscard]] history::Repository& history() { return history_; }
  [[nodiscard]] clubs::Repository& clubs() { return clubs_; }
  [[nodiscard]] host::Repository& host() { return host_; }
  [[nodiscard]] notify::Repository& notices() { return notices_; }

  /// Random, and made once for each database.
  [[nodiscard]] const std::string& secret() const { return secret_; }
  /// Whether the files are in place, after writing them back if need be. Every write does this too, so it is for an
  /// idle server. It takes a few microseconds.
  [[nodiscard]] Expected<void> check();
  /// Fails if the next start would not find every commit.
  [[nodiscard]] Expected<void> close(core::WallTime now);

  Expected<void> transaction(const std::function<void()>& write_all) override;
  [[nodiscard]] std::size_t writes() const override { return tick_.writes(); }
  void log_failed_read(const core::StorageError& error) override;
  [[nodiscard]] core::Uptime uptime() const override { return uptime_; }
  Expected<void> save_uptime(core::Uptime uptime) override;

 private:
  Expected<void> write(std::invocable auto work);
  Expected<void> attempt(std::invocable auto work);

  DatabaseFile file_;
  Database& database_ = file_.database();
  TickTransaction tick_{database_};
  std::string secret_;
  PlayerRepository players_{tick_, secret_};
  RoomRepository rooms_{tick_};
  HistoryRepository history_{database_, rooms_.journal()};
  ClubRepository clubs_{tick_};
  HostRepository host_{tick_, file_, rooms_};
  NoticeRepository notices_{tick_};
  core::Uptime uptime_;
  std::string write_failure_;  ///< So that a lasting failure is logged once, not on every try.
};

}  // namespace kono::db
