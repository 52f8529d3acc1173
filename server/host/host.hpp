// The host feature: what whoever runs the server can change. It works through the other features, which tell those who
// are affected.
#pragma once

#include <memory>
#include <string>

#include "server/clubs/clubs.hpp"
#include "server/host/jobs.hpp"
#include "server/host/queries.hpp"
#include "server/players/links.hpp"

namespace kono::host {

/// Each change begins in the present tick, and calls `done` once it is committed.
class Host {
 public:
  using Done = Jobs::Done;
  template <class T>
  using Give = std::function<void(const Answer<T>&)>;

  Host(core::Core& core, players::Players& players, players::Links& links, chat::Chat& chat, rooms::Rooms& rooms,
       clubs::Clubs& clubs)
      : core_{core}, players_{players}, links_{links}, chat_{chat}, rooms_{rooms}, clubs_{clubs} {}

  /// The name replaces their aliases too, which may hold the old one.
  void rename(PlayerId player, const std::string& name, const Done& done);
  void link_to(PlayerId player, const core::LinkBase& base, const Give<proto::HostLink>& give);
  void make_organiser(ClubId club, PlayerId player, const Done& done);

  void remove(RoomCode code, const Done& done);
  void remove(PlayerId player, const Done& done);
  void remove(const chat::LineId& line, const Done& done);
  /// Its games, and then the members who have nothing else, go too if `with_games`.
  void remove(ClubId club, bool with_games, const Give<proto::HostClubDeleted>& give);
  /// One short step of deleting all before a date. `from` is the last step's `next`, or empty for the first.
  void purge(core::WallTime before, std::string_view from, const Give<proto::HostPurge>& give);

 private:
  struct ClubDeletion {
    ClubId club;
    std::vector<PlayerId> people;
    proto::HostClubDeleted counts;
  };

  [[nodiscard]] Answer<> find(PlayerId player);
  [[nodiscard]] bool delete_some_of(ClubDeletion& deletion);
  [[nodiscard]] proto::HostPurge purge_some(Kind kind, std::int64_t after_row, core::WallTime before);
  void delete_old(Kind kind, const Item& item);

  core::Core& core_;
  players::Players& players_;
  players::Links& links_;
  chat::Chat& chat_;
  rooms::Rooms& rooms_;
  clubs::Clubs& clubs_;
  Jobs jobs_{core_, rooms_.journal()};
};

[[nodiscard]] Unexpected<proto::Error> no_such_player();

}  // namespace kono::host
