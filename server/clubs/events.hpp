// Runs the clubs' round robins: it pairs those who are ready, and enters each result in the commit that ends its game.
#pragma once

#include <set>

#include "server/clubs/cache.hpp"
#include "server/clubs/no_shows.hpp"

namespace kono::clubs {

class Events final : private core::Feature {
 public:
  Events(Context& context, ClubCache& cache);

  // For an organiser.
  [[nodiscard]] Answer<> start(Club& club, const proto::Terms& terms);
  [[nodiscard]] Answer<> end(Club& club);
  [[nodiscard]] Answer<> decide(Club& club, const proto::EventDecide& request);

  /// A player who is in a game is paired after it. A pairing counts as a new room of the address that brings it about.
  [[nodiscard]] Answer<> get_ready(Club& club, const Member& member, const guard::Address& from);

  // The rooms of events' games.
  void note_turn(const rooms::Room& room) { no_shows_.note_turn(room); }
  /// Before the repository is told, since that forgets an aborted game.
  void note_result(const rooms::RoomRecord& room);

 private:
  void reload() override;

  void pair_soon(const Club& club);
  void pair_those_due();
  [[nodiscard]] Answer<> pair_ready(Club& club);
  [[nodiscard]] Answer<> begin_meeting(Club& club, Event& event, const Pairing& pairing);
  void note_no_show(rooms::Room& room);
  void save_winners(const Event& event);

  Context& context_;
  ClubCache& cache_;
  NoShows no_shows_{context_, [this](rooms::Room& room) { note_no_show(room); }};
  std::set<ClubId> due_;
  core::Timer pairing_timer_{context_.core.timers(), [this] { pair_those_due(); }};
};

}  // namespace kono::clubs
