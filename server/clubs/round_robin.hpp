// Who has met whom in an event, who meets next, and who then has Black.
//
// Each entrant gets a number when first paired. The lower of two numbers has Black if their sum is odd, and the higher
// if it is even. So everyone's colours alternate along the list of their opponents, and after a full round robin differ
// by at most one, in whatever order the games were played.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/rooms/records.hpp"

namespace kono::clubs {

using players::PlayerId;
using rooms::GameId;
using rooms::RoomCode;

struct Entrant {
  std::size_t id = 0;  ///< It rises along the table's entrants.
  PlayerId player;
  std::optional<int> number;                ///< Only while they have a meeting.
  std::optional<std::int64_t> ready_since;  ///< It is higher for those who got ready later.
  bool paused = false;                      ///< They missed a first move in a league, and have not been ready since.
  bool won = false;
};

/// Its place in `RoundRobin::entrants`.
using EntrantIndex = std::size_t;

struct Meeting {
  GameId game;
  std::optional<RoomCode> room;  ///< Nothing once the host has deleted it.
  BySide<EntrantIndex> entrants;
  std::optional<Result> result;  ///< Nothing while it is under way, and never an abort.
};

struct Pairing {
  BySide<EntrantIndex> entrants;
  BySide<int> numbers;
};

struct RoundRobin {
  std::vector<Entrant> entrants;
  std::vector<Meeting> meetings;

  [[nodiscard]] std::optional<EntrantIndex> find(PlayerId player) const;
  [[nodiscard]] bool has_meeting(EntrantIndex entrant) const;

  /// For each entrant.
  [[nodiscard]] std::vector<std::size_t> games_under_way() const;
  [[nodiscard]] bool has_game_under_way() const;
  /// Those who have waited longest come first.
  [[nodiscard]] std::vector<EntrantIndex> ready_in_order() const;
  /// Of the pairs who are waiting and have not met, the one nearest in points, and of those the first.
  [[nodiscard]] std::optional<Pairing> next_pairing(std::span<const EntrantIndex> waiting) const;

  /// Enters the player if they are new.
  const Entrant& get_ready(PlayerId player);
  const Meeting& begin_meeting(const Pairing& pairing, GameId game, RoomCode room);
  /// An aborted game is no meeting, so the pair can meet again. Gives the meeting, which then has no result.
  Meeting end_meeting(GameId game, Result result);
};

}  // namespace kono::clubs
