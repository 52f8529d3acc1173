// Moving a member's place in a club to another player: when an organiser confirms a claim, and when two players merge.
#pragma once

#include <optional>
#include <string>

#include "server/clubs/membership.hpp"

namespace kono::clubs {

class Places {
 public:
  Places(ClubCache& cache, Membership& membership);

  /// Asks for the place of `player`, or without one withdraws that.
  [[nodiscard]] Answer<> claim(Club& club, Member newcomer, const std::optional<std::string>& player);
  /// The newcomer gets the name, the results and the event's seats of the member whom they claim to be, but not the
  /// role.
  [[nodiscard]] Answer<> confirm(Club& club, const Member& organiser, Member newcomer);

 private:
  [[nodiscard]] Answer<Member> find_claimable(Club& club, PlayerId newcomer, std::string_view player);
  [[nodiscard]] Answer<> check_movable(PlayerId player);
  [[nodiscard]] Answer<> check_one_place(Club& club, PlayerId one, PlayerId other);
  [[nodiscard]] Answer<> can_merge(PlayerId from, PlayerId into);
  [[nodiscard]] proto::PlaceClaimed view_of(const Member& newcomer);
  void move_results(Club& club, PlayerId from, PlayerId to);
  void merge(Club& club, PlayerId from, PlayerId into);

  ClubCache& cache_;
  Context& context_ = cache_.context();
  Membership& membership_;
};

}  // namespace kono::clubs
