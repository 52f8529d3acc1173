// A club and its events as the protocol's messages show them.
#pragma once

#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/clubs/club.hpp"

namespace kono::clubs {

/// What a club's members and one event's entrants are called. Of two with one name, the later to join gets a number.
class Names {
 public:
  Names(Club& club, const Event* event);

  /// Anyone else keeps their plain name.
  [[nodiscard]] std::string of(PlayerId player) const;
  /// In the order of the event's entrants.
  [[nodiscard]] const std::vector<std::string>& entrants() const { return entrants_; }

 private:
  [[nodiscard]] std::string plain_name(PlayerId player) const;
  [[nodiscard]] std::string distinct_name(PlayerId player);

  Club& club_;
  std::set<std::string> taken_;
  std::unordered_map<PlayerId, std::string> names_;
  std::vector<std::string> entrants_;
};

/// Outside a league, being ready lapses on going offline.
[[nodiscard]] bool is_ready(const Event& event, const Entrant& entrant, const players::Players& players);
/// Those who have left the club are not waited for.
[[nodiscard]] bool all_have_met(const RoundRobin& table, std::span<const Member> members);

[[nodiscard]] proto::Club club_message(Club& club, const core::LinkBase& links, core::Detail detail);
[[nodiscard]] proto::ClubBoards boards_of(Club& club);
[[nodiscard]] proto::ClubLine view_of(const chat::Line& line, const std::string& code, const Names& names);
[[nodiscard]] proto::ClubSummary summary_of(Club& club, PlayerId reader);
[[nodiscard]] proto::CrossTable cross_table_of(Club& club, const Event& event);
[[nodiscard]] proto::ClubPast past_of(Club& club, std::optional<std::int64_t> before);

}  // namespace kono::clubs
