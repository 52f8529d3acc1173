// Who may ask what of a club. Whoever lacks its link learns nothing, not even that it exists.
#pragma once

#include <string_view>

#include "server/clubs/club.hpp"

namespace kono::clubs {

struct Caller {
  guard::Address address;
  std::optional<PlayerId> player;
};

/// A club, and the member who asks something of it.
struct Asker {
  Club& club;
  Member member;
};

[[nodiscard]] Unexpected<proto::Error> no_such_club();
/// A code that was replaced still works for members. A miss counts as a wrong guess.
[[nodiscard]] Answer<Club*> find_club(ClubCache& cache, const Caller& caller, std::string_view code);
[[nodiscard]] Answer<Asker> as_member(ClubCache& cache, const Caller& caller, std::string_view code);
[[nodiscard]] Answer<Asker> as_member(ClubCache& cache, const core::Call& call, std::string_view code);
[[nodiscard]] Answer<Asker> as_organiser(ClubCache& cache, const core::Call& call, std::string_view code);

}  // namespace kono::clubs
