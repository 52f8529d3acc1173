// The rooms' storage, in one SQLite database.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "server/rooms/ports.hpp"
#include "server/store/data_folder.hpp"
#include "server/store/journal.hpp"

namespace kono::store {

/// Either way a commit survives the process. Only `full` makes it survive a power cut.
enum class Sync : std::uint8_t { normal, full };

class Store final : public rooms::Storage {
 public:
  /// Throws std::runtime_error, with advice for the host. A database that is refused is left as it was.
  Store(const std::filesystem::path& folder, Sync sync, rooms::Entropy& entropy);

  /// Random, and made once for each database.
  [[nodiscard]] const std::string& secret() const { return secret_; }
  /// Empties the journal, so that the next start has nothing to read.
  void close(rooms::WallTime now);

  Expected<void> commit(const rooms::Batch& batch) override;
  Expected<void> tidy(rooms::Uptime uptime, rooms::WallTime unused_since) override;
  [[nodiscard]] rooms::Uptime uptime() const override { return uptime_; }
  Expected<std::optional<rooms::RoomRecord>> load_room(rooms::RoomCode code) override;
  Expected<std::optional<rooms::GameRecord>> load_game(rooms::GameId id) override;
  Expected<std::optional<rooms::RoomCode>> find_creator(const rooms::Digest& creator) override;
  Expected<std::vector<rooms::RoomCode>> public_rooms(rooms::WallTime since, std::size_t limit) override;

 private:
  std::optional<rooms::RoomRecord> read_whole_room(rooms::RoomCode code);
  Expected<void> write(std::invocable auto work);

  FolderLock lock_;
  Database database_;
  Journal journal_;
  std::string secret_;
  rooms::Uptime uptime_;
  bool failing_ = false;  ///< So that an outage is logged once, not on every try.
};

}  // namespace kono::store
