// The clubs feature: all that requests, routes and the host can ask of a club.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "server/clubs/access.hpp"
#include "server/clubs/chat.hpp"
#include "server/clubs/events.hpp"
#include "server/clubs/player_observer.hpp"

namespace kono::clubs {

class Clubs {
 public:
  Clubs(core::Core& core, Repository& repository, players::Players& players, rooms::Rooms& rooms,
        guard::Limiter& limiter);

  [[nodiscard]] Answer<> handle(core::Call& call, const proto::ClubCreate& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::ClubJoin& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::ClubLeave& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::ClubUnfollow& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::ClubSay& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::ClubClaim& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::ClubManage& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::EventStart& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::EventEnd& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::EventDecide& request);
  [[nodiscard]] Answer<> handle(core::Call& call, const proto::Ready& request);
  /// A `create` that names a club.
  [[nodiscard]] Answer<> challenge(core::Call& call, const proto::Create& request);

  // For routes.

  /// By its present code only.
  [[nodiscard]] Answer<ClubRecord> find(std::string_view code);
  [[nodiscard]] proto::MyClubs clubs_of(PlayerId player);
  [[nodiscard]] Answer<proto::ClubPast> past_of(const Caller& caller, std::string_view code,
                                                std::optional<std::int64_t> before);
  [[nodiscard]] Answer<proto::CrossTable> cross_table(PlayerId player, std::string_view event);
  [[nodiscard]] Answer<std::string> results(PlayerId player, std::string_view event);

  // For the host, who ends the tick afterwards. Those affected are told.

  [[nodiscard]] Answer<> make_organiser(ClubId club, PlayerId player);
  [[nodiscard]] Answer<> delete_line(ClubId club, std::int64_t line);
  [[nodiscard]] Answer<> delete_club(ClubId club);
  /// Only one that is over, with all its games.
  void delete_event(EventId event);

  [[nodiscard]] std::size_t in_memory() const { return cache_.size(); }

 private:
  [[nodiscard]] Answer<Club*> open(ClubId id);
  void follow(rooms::Event event, const rooms::Room& room);
  void greet(core::Call& call, Club& club, PlayerId player);
  [[nodiscard]] Answer<> manage(const core::Call& call, const Asker& organiser, const proto::ClubManage& request);
  [[nodiscard]] Answer<> count_creation(const core::Call& call);

  Context context_;
  ClubCache cache_{context_};
  Chat chat_;
  Events events_{context_, cache_};
  PlayerObserver player_observer_{cache_};
};

}  // namespace kono::clubs
