// Players, their names and their devices in the database.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/core/time.hpp"
#include "server/db/sqlite.hpp"
#include "server/system/id.hpp"

namespace kono::players {

struct PlayerKind : secrets::LongId {};
struct DeviceKind : secrets::LongId {};
struct GroupKind : secrets::LongId {};

/// Both are public, and say nothing about a key.
using PlayerId = secrets::Id<PlayerKind>;
using DeviceId = secrets::Id<DeviceKind>;
/// Games and chats can belong to a group, in which a player may go by an alias. Each club is one.
using GroupId = secrets::Id<GroupKind>;

struct DeviceRecord {
  DeviceId id;
  secrets::Digest key{};
  std::optional<PlayerId> player;  ///< Nothing once it is signed out.
  std::string label;
  core::WallTime added;
};

[[nodiscard]] std::optional<DeviceRecord> read_device(db::Database& database, DeviceId id);
/// Those that are signed in, oldest first.
[[nodiscard]] std::vector<DeviceRecord> read_devices(db::Database& database, PlayerId player);
void write_device(db::Database& database, const DeviceRecord& device);

/// Nothing if the player is not stored or has been deleted, and empty if they have given none.
[[nodiscard]] std::optional<std::string> read_name(db::Database& database, PlayerId player,
                                                   std::optional<GroupId> group = {});
void write_player(db::Database& database, PlayerId player, const std::string& name, core::WallTime now);
void write_activity(db::Database& database, PlayerId player, core::WallTime now);
void write_alias(db::Database& database, PlayerId player, GroupId group, const std::string& name);
void delete_aliases(db::Database& database, PlayerId player);
/// Gives `into` the devices of `from`, and its alias wherever `into` has none.
void move_player(db::Database& database, PlayerId from, PlayerId into);
/// The row stays, without a name, so that no game or table that points there need be touched.
void erase_player(db::Database& database, PlayerId player);

/// A name that is blank, or whose player is gone, is shown as "Guest".
[[nodiscard]] inline std::string or_guest(const std::optional<std::string>& name) {
  return name && !name->empty() ? *name : "Guest";
}

}  // namespace kono::players
