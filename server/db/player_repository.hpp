// Players and their devices in the database.
#pragma once

#include "server/db/tick_transaction.hpp"
#include "server/players/repository.hpp"

namespace kono::db {

class PlayerRepository final : public players::Repository {
 public:
  PlayerRepository(TickTransaction& tick, const std::string& salt) : tick_{tick}, salt_{salt} {}

  [[nodiscard]] const std::string& salt() const override { return salt_; }
  std::optional<players::DeviceRecord> find_device(players::DeviceId id) override;
  std::vector<players::DeviceRecord> devices_of(players::PlayerId player) override;
  void write_device(const players::DeviceRecord& device) override;
  std::optional<std::string> name_of(players::PlayerId player) override;
  void write_player(players::PlayerId player, const std::string& name, core::WallTime now) override;
  void delete_player(players::PlayerId player) override;

 private:
  TickTransaction& tick_;
  const std::string& salt_;
};

}  // namespace kono::db
