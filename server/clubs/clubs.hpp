// The clubs feature: it handles the requests about clubs, and keeps clubs in step with players, games and chat.
#pragma once

#include "server/clubs/access.hpp"
#include "server/clubs/events.hpp"
#include "server/clubs/places.hpp"

namespace kono::clubs {

class Clubs {
 public:
  Clubs(core::Core& core, players::Players& players, chat::Chat& chat, rooms::Rooms& rooms);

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

  [[nodiscard]] ClubCache& cache() { return cache_; }
  [[nodiscard]] Membership& membership() { return membership_; }
  [[nodiscard]] EventRunner& runner() { return runner_; }
  /// Refuses if there is no such club.
  [[nodiscard]] Answer<Club*> open(ClubId id);
  /// With its table, for a member of its club or for someone who gives that club's code.
  [[nodiscard]] Answer<Event> find_event(const Caller& caller, std::string_view id,
                                         const std::optional<std::string>& code = {});

 private:
  void listen();
  void end_on_time(const std::string& event);
  void follow(core::Call& call, Club& club);
  [[nodiscard]] Answer<> manage(const core::Call& call, const Asker& organiser, const proto::ClubManage& request);
  [[nodiscard]] Answer<> take_creation(const core::Call& call);

  core::Deadlines<core::Uptime> event_ends_;
  Context context_;
  ClubCache cache_{context_};
  Membership membership_{cache_};
  Places places_{cache_, membership_};
  EventRunner runner_{cache_};
};

/// What a record calls the event that a game was played in. Empty if there was none.
[[nodiscard]] std::string event_title(Database& database, GameId game);

}  // namespace kono::clubs
