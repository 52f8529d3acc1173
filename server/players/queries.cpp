#include "server/players/queries.hpp"

#include "server/db/row_layout.hpp"

namespace kono::players {
namespace {

constexpr auto kDeviceColumns = [](auto& column, auto& device) {
  column.key("id", device.id);
  column("key", device.key);
  column("player", device.player);
  column("label", device.label);
  column("added_at", device.added);
};

const db::RowLayout<DeviceRecord, kDeviceColumns> kDevices{"devices"};

}  // namespace

std::optional<DeviceRecord> read_device(db::Database& database, DeviceId id) {
  return kDevices.find(database, "WHERE id = ?", id);
}

std::vector<DeviceRecord> read_devices(db::Database& database, PlayerId player) {
  return kDevices.all(database, "WHERE player = ? ORDER BY added_at", player);
}

void write_device(db::Database& database, const DeviceRecord& device) { kDevices.write(database, device); }

std::optional<std::string> read_name(db::Database& database, PlayerId player, std::optional<GroupId> group) {
  return database.first<std::string>(R"sql(
      SELECT coalesce((SELECT name FROM aliases WHERE player = ?1 AND group_id = ?2), name)
      FROM players WHERE id = ?1 AND name IS NOT NULL)sql",
                                     player, group);
}

void write_player(db::Database& database, PlayerId player, const std::string& name, core::WallTime now) {
  database.write("INSERT INTO players VALUES (?1, ?2, ?3, ?3) ON CONFLICT DO UPDATE SET name = ?2", player, name, now);
}

void write_activity(db::Database& database, PlayerId player, core::WallTime now) {
  database.write("UPDATE players SET active_at = ? WHERE id = ?", now, player);
}

void write_alias(db::Database& database, PlayerId player, GroupId group, const std::string& name) {
  database.write("REPLACE INTO aliases VALUES (?, ?, ?)", group, player, name);
}

void delete_aliases(db::Database& database, PlayerId player) {
  database.write("DELETE FROM aliases WHERE player = ?", player);
}

void move_player(db::Database& database, PlayerId from, PlayerId into) {
  database.write("UPDATE devices SET player = ?2 WHERE player = ?1", from, into);
  database.write("UPDATE OR IGNORE aliases SET player = ?2 WHERE player = ?1", from, into);
}

void erase_player(db::Database& database, PlayerId player) {
  delete_aliases(database, player);
  database.write("UPDATE players SET name = NULL WHERE id = ?", player);
}

}  // namespace kono::players
