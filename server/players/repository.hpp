// Players and their devices, and what is needed of the database to keep them. A failure is a core::StorageError.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "proto/players.hpp"
#include "server/core/id.hpp"
#include "server/core/time.hpp"

namespace kono::players {

struct PlayerKind : core::LongId {};
struct DeviceKind : core::LongId {};

/// Both are public, and say nothing about a key.
using PlayerId = core::Id<PlayerKind>;
using DeviceId = core::Id<DeviceKind>;

struct DeviceRecord {
  DeviceId id;
  secrets::Digest key{};
  std::optional<PlayerId> player;  ///< Nothing once it is signed out.
  std::string label;
  core::WallTime added;
};

class Repository {
 public:
  virtual ~Repository() = default;

  /// Random, and made once for each database.
  [[nodiscard]] virtual const std::string& salt() const = 0;

  [[nodiscard]] virtual std::optional<DeviceRecord> find_device(DeviceId id) = 0;
  /// Those that are signed in, oldest first.
  [[nodiscard]] virtual std::vector<DeviceRecord> devices_of(PlayerId player) = 0;
  virtual void write_device(const DeviceRecord& device) = 0;

  /// Nothing if the player is not stored, and empty if they have given none.
  [[nodiscard]] virtual std::optional<std::string> name_of(PlayerId player) = 0;
  virtual void write_player(PlayerId player, const std::string& name, core::WallTime now) = 0;
  virtual void delete_player(PlayerId player) = 0;
};

}  // namespace kono::players
