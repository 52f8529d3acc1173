// The rooms' storage, in one SQLite database.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "server/rooms/ports.hpp"
#include "server/store/database_file.hpp"
#include "server/store/invite_sweep.hpp"
#include "server/store/journal.hpp"

namespace kono::store {

class Store final : public rooms::Storage {
 public:
  /// Throws std::runtime_error, with advice for the host. A database that is refused is left as it was.
  Store(const std::filesystem::path& folder, Sync sync, secrets::Entropy& entropy);

  /// Random, and made once for each database.
  [[nodiscard]] const std::string& secret() const { return secret_; }
  /// Whether the files are in place, after writing them back if need be. Every write does this too, so it is for an
  /// idle server. It takes a few microseconds.
  [[nodiscard]] Expected<void> check();
  /// Whether expired invites are left to delete. `tidy` takes one step, as does a commit in each second, and
  /// `do_housekeeping` another, which is for after a `check` that succeeded.
  [[nodiscard]] bool housekeeping_is_due() const { return invites_.is_due(); }
  void do_housekeeping();
  /// Empties the journal, so that the next start has nothing to read. Fails if that start would not find every commit.
  [[nodiscard]] Expected<void> close(rooms::WallTime now);

  Expected<void> commit(const rooms::Batch& batch) override;
  Expected<void> tidy(rooms::Uptime uptime, rooms::WallTime unused_since) override;
  [[nodiscard]] rooms::Uptime uptime() const override { return uptime_; }
  Expected<std::optional<rooms::RoomRecord>> load_room(rooms::RoomCode code) override;
  Expected<std::optional<rooms::GameRecord>> load_game(rooms::GameId id) override;
  Expected<std::optional<rooms::RoomCode>> find_creator(const secrets::Digest& creator) override;
  Expected<std::vector<rooms::RoomCode>> public_rooms(rooms::WallTime since, std::size_t limit) override;

 private:
  std::optional<rooms::RoomRecord> read_whole_room(rooms::RoomCode code);
  Expected<void> write(std::invocable auto work);
  Expected<void> attempt(std::invocable auto work);
  void log_failure_of(std::invocable auto work);

  DatabaseFile file_;
  Database& database_ = file_.database();
  Journal journal_{database_};
  InviteSweep invites_{database_};
  std::string secret_;
  rooms::Uptime uptime_;
  rooms::WallTime last_housekeeping_;
  // So that a lasting failure is logged once, not on every try.
  std::string write_failure_;
  std::string housekeeping_failure_;
};

}  // namespace kono::store
