// Who may ask what of a club. Whoever lacks its link learns nothing, not even that it exists.
#pragma once

#include <string_view>

#include "server/clubs/cache.hpp"

namespace kono::clubs {

struct Caller {
  guard::Address address;
  PlayerId player;
};

/// A club, and the member who asks something of it.
struct Asker {
  Club& club;
  Member member;
};

[[nodiscard]] Unexpected<proto::Error> no_such_club();

[[nodiscard]] Answer<Caller> caller_of(Context& context, const core::Call& call);

/// A code that was replaced still works for members. A miss counts as a wrong guess.
[[nodiscard]] Answer<Club*> find_club(ClubCache& cache, const Caller& caller, std::string_view code);

[[nodiscard]] Answer<Asker> as_member(ClubCache& cache, const Caller& caller, std::string_view code);
[[nodiscard]] Answer<Asker> as_member(ClubCache& cache, const core::Call& call, std::string_view code);
[[nodiscard]] Answer<Asker> as_organiser(ClubCache& cache, const core::Call& call, std::string_view code);

/// With its table, for a member of its club.
[[nodiscard]] Answer<Event> read_event(ClubCache& cache, PlayerId player, std::string_view id);

}  // namespace kono::clubs
