// The host's lists and searches, in SQL.
#pragma once

#include "server/db/database_file.hpp"
#include "server/db/room_repository.hpp"
#include "server/db/tick_transaction.hpp"
#include "server/host/repository.hpp"

namespace kono::db {

class HostRepository final : public host::Repository {
 public:
  HostRepository(TickTransaction& tick, DatabaseFile& file, RoomRepository& rooms)
      : tick_{tick}, file_{file}, rooms_{rooms} {}

  proto::HostPage<proto::HostGame> rooms(const host::Search& search) override;
  proto::HostPage<proto::HostGame> games(const host::Search& search) override;
  proto::HostPage<proto::HostPlayer> players(const host::Search& search) override;
  proto::HostPage<proto::HostClub> clubs(const host::Search& search) override;
  std::vector<proto::ClubMember> members(rooms::ClubId club) override;
  proto::HostChat chat_of(rooms::RoomCode room) override;
  proto::HostChat chat_of(rooms::ClubId club) override;
  host::OldItems find_old(host::Kind kind, std::int64_t after_row, core::WallTime before) override;
  bool has_clubs() override;
  bool has_player(players::PlayerId player) override;
  std::vector<host::Item> lines_of(players::PlayerId player) override;
  void delete_earlier_game(rooms::GameId game) override;
  bool erase_deleted(core::WallTime now) override;

 private:
  TickTransaction& tick_;
  DatabaseFile& file_;
  RoomRepository& rooms_;
};

}  // namespace kono::db
