#include "server/db/player_repository.hpp"

#include "server/db/row_layout.hpp"

namespace kono::db {
namespace {

using players::DeviceRecord;
using players::PlayerId;

constexpr auto kDeviceColumns = [](auto& column, auto& device) {
  column.key("id", device.id);
  column("key", device.key);
  column("player", device.player);
  column("label", device.label);
  column("added_at", device.added);
};

const RowLayout<kDeviceColumns, DeviceRecord> kDevices{"devices", "WHERE id = ?"};
const RowLayout<kDeviceColumns, DeviceRecord> kDevicesOfPlayer{"devices", "WHERE player = ? ORDER BY added_at"};

}  // namespace

std::optional<DeviceRecord> PlayerRepository::find_device(players::DeviceId id) {
  DeviceRecord device;
  Query rows = kDevices.find(tick_.read(), id);
  return kDevices.read(rows, device) ? std::optional{std::move(device)} : std::nullopt;
}

std::vector<DeviceRecord> PlayerRepository::devices_of(PlayerId player) {
  std::vector<DeviceRecord> devices;
  Query rows = kDevicesOfPlayer.find(tick_.read(), player);
  for (DeviceRecord device; kDevicesOfPlayer.read(rows, device);) devices.push_back(device);
  return devices;
}

void PlayerRepository::write_device(const DeviceRecord& device) { kDevices.write(tick_.write(), device); }

std::optional<std::string> PlayerRepository::name_of(PlayerId player) {
  Query row = tick_.read().query("SELECT name FROM players WHERE id = ?", player);
  return row.next() ? std::optional{std::string{row.bytes()}} : std::nullopt;
}

void PlayerRepository::write_player(PlayerId player, const std::string& name, core::WallTime now) {
  tick_.write().run(
      "INSERT INTO players (id, name, created_at) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET name = excluded.name",
      player, name, now.time_since_epoch().count());
}

void PlayerRepository::delete_player(PlayerId player) { tick_.write().run("DELETE FROM players WHERE id = ?", player); }

}  // namespace kono::db
