// Who is in a club: coming, going, and the end of the club.
#pragma once

#include <string>

#include "server/clubs/cache.hpp"

namespace kono::clubs {

/// By a player's ID as a request gives it.
[[nodiscard]] Answer<Member> find_member(Club& club, std::string_view player);

[[nodiscard]] Unexpected<proto::Error> too_many_clubs();
/// Refuses a player who is in as many clubs as anyone can be.
[[nodiscard]] Answer<> check_room_for_club(Repository& repository, PlayerId player);

/// Makes a session's player a member, unless they are one.
[[nodiscard]] Answer<> admit(Club& club, const core::Session& session, PlayerId player);

/// Ends a membership and its challenges, and tells the player. What they have played stands, as does a game under way.
void dismiss(ClubCache& cache, Club& club, Member member, proto::ClubExit why);

/// As `dismiss`, but the last organiser's role passes on, and the last member's club is deleted.
void leave(ClubCache& cache, Club& club, const Member& member, proto::ClubExit why);

/// Deletes the club, and tells its members.
void dissolve(ClubCache& cache, Club& club, proto::ClubExit why = proto::ClubExit::deleted);

}  // namespace kono::clubs
