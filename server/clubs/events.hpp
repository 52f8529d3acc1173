// Runs the clubs' events: it pairs those who are ready, and enters each result in the commit that ends its game.
//
// A league is an event whose games are slow. There, being ready lasts, and a player has several games at once.
#pragma once

#include <vector>

#include "server/clubs/club.hpp"

namespace kono::clubs {

inline constexpr std::chrono::minutes kTimeForFirstMove{1};

/// All in a league have met, or it was ended before that. Its winners are stored by then.
struct LeagueWon {
  EventId league;
  const std::vector<Member>& members;
};

/// Does nothing for someone who is not ready.
void withdraw_ready(Club& club, PlayerId player);

class EventRunner {
 public:
  explicit EventRunner(ClubCache& cache);

  [[nodiscard]] core::Events<LeagueWon>& events() { return events_; }

  // For an organiser.
  [[nodiscard]] Answer<> start(Club& club, const proto::EventStart& request);
  [[nodiscard]] Answer<> end(Club& club);
  [[nodiscard]] Answer<> decide(Club& club, const proto::EventDecide& request);

  /// For the host, and an event that is over. It stays while one of its games is under way.
  void delete_if_finished(EventId event);

  /// A player who is in a game is paired after it. A pairing counts as a new room of the address that brings it about.
  [[nodiscard]] Answer<> get_ready(Club& club, const Member& member, const guard::Address& from);

 private:
  [[nodiscard]] Event& with_table(Club& club, Event& stored);
  void note_game_over(const rooms::GameRecord& game);
  void enter_result(Club& club, Event& event, GameId game, Result result);
  void pause(Club& club, Event& event, PlayerId player);
  void store_winners(Club& club, Event& event, std::optional<proto::News> announcement);

  void pair_soon(const Club& club, Millis delay = {});
  /// Gives how many it paired.
  int pair_some(Club& club);
  [[nodiscard]] bool is_busy(Club& club, PlayerId player);
  void begin_meeting(Club& club, Event& event, const Pairing& pairing);

  ClubCache& cache_;
  Context& context_ = cache_.context();
  core::Events<LeagueWon> events_;
  core::Deadlines<WallTime> pairings_;
};

}  // namespace kono::clubs
