// The host feature: what whoever runs the server can see and change. It works through the other features, which tell
// those who are affected.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>

#include "server/clubs/clubs.hpp"
#include "server/host/repository.hpp"
#include "server/players/links.hpp"

namespace kono::host {

using core::Answer;
using players::PlayerId;
using rooms::ClubId;
using rooms::RoomCode;

/// To be called between ticks. A change is committed when its function returns.
class Host final : private core::Feature {
 public:
  Host(core::Core& core, Repository& repository, players::Players& players, players::Links& links, rooms::Rooms& rooms,
       clubs::Clubs& clubs);

  [[nodiscard]] proto::HostPage<proto::HostGame> rooms(const Search& search) { return repository_.rooms(search); }
  [[nodiscard]] proto::HostPage<proto::HostGame> games(const Search& search) { return repository_.games(search); }
  [[nodiscard]] proto::HostPage<proto::HostPlayer> players(const Search& search);
  [[nodiscard]] proto::HostPage<proto::HostClub> clubs(const Search& search);
  [[nodiscard]] proto::HostMembers members(ClubId club);
  [[nodiscard]] proto::HostChat chat_of(RoomCode room) { return repository_.chat_of(room); }
  [[nodiscard]] proto::HostChat chat_of(ClubId club) { return repository_.chat_of(club); }
  [[nodiscard]] bool has_clubs() { return repository_.has_clubs(); }

  [[nodiscard]] Answer<> rename(PlayerId player, const std::string& name);
  [[nodiscard]] Answer<proto::HostLink> link_to(PlayerId player, const core::LinkBase& base);
  [[nodiscard]] Answer<> make_organiser(ClubId club, PlayerId player);

  [[nodiscard]] Answer<> remove(RoomCode room);
  [[nodiscard]] Answer<> remove(PlayerId player);
  [[nodiscard]] Answer<> remove(ClubId club);
  [[nodiscard]] Answer<> delete_line(RoomCode room, std::int64_t line);
  [[nodiscard]] Answer<> delete_line(ClubId club, std::int64_t line);
  /// One short step of deleting all before a date. `from` is the last step's `next`, or empty for the first.
  [[nodiscard]] Answer<proto::HostPurge> purge(core::WallTime before, std::string_view from);

 private:
  void tick_ended() override;

  [[nodiscard]] Answer<> commit(std::invocable auto change);
  [[nodiscard]] Answer<> commit_and_erase(std::invocable auto deletion);
  [[nodiscard]] Answer<> find(PlayerId player);
  [[nodiscard]] Answer<> delete_player(PlayerId player);
  [[nodiscard]] Answer<> delete_old(Kind kind, const Item& item);
  void mark_online(std::vector<proto::ClubMember>& members) const;
  void erase();

  core::Core& core_;
  Repository& repository_;
  players::Players& players_;
  players::Links& links_;
  rooms::Rooms& rooms_;
  clubs::Clubs& clubs_;
  bool erase_is_due_ = false;
  core::Timer erase_timer_{core_.timers(), [this] { erase_is_due_ = true; }};
};

}  // namespace kono::host
