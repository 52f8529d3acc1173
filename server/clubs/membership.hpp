// Who is in a club: coming, going, and the end of the club.
#pragma once

#include <string_view>

#include "server/clubs/club.hpp"

namespace kono::clubs {

/// By a player's ID as a request gives it.
[[nodiscard]] Answer<Member> find_member(Club& club, std::string_view player);
[[nodiscard]] Unexpected<proto::Error> too_many_clubs();

class Membership {
 public:
  explicit Membership(ClubCache& cache);

  /// Makes a session's player a member, unless they are one.
  [[nodiscard]] Answer<> admit(Club& club, const core::Session& session, bool anew);
  /// Ends a membership and its challenges, and tells the player. What they have played stands, as does a game under
  /// way.
  void dismiss(Club& club, Member member, proto::ClubExit why);
  /// As `dismiss`, but the last organiser's role passes on, and the last member's club is deleted.
  void leave(Club& club, const Member& member, proto::ClubExit why);
  /// Deletes the club, and tells its members. Its games stay with their players.
  void dissolve(Club& club, proto::ClubExit why = proto::ClubExit::deleted);
  /// Sends away the followers who are not members, with the code that they know.
  void drop_watchers(Club& club, proto::ClubExit why);

 private:
  void forget(PlayerId player, bool& unfinished);
  void tidy(ClubId club);

  ClubCache& cache_;
  Context& context_ = cache_.context();
  core::Deadlines<WallTime> tidying_;
};

}  // namespace kono::clubs
