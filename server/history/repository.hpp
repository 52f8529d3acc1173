// What lists of a player's games need from the database. It answers from what is committed, and a failure is a
// core::StorageError.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "server/rooms/records.hpp"

namespace kono::history {

using players::PlayerId;

/// A place in a list that runs from the latest start to the earliest.
struct Cursor {
  std::int64_t started = std::numeric_limits<std::int64_t>::max();
  std::int64_t row = 0;
};

/// What a list shows of a game. It is read without replaying the moves.
struct Overview {
  Cursor place;
  rooms::GameId id;
  rooms::RoomCode room;
  Variant variant = Variant::standard;
  BySide<std::optional<proto::Person>> players;
  Side turn = Side::black;
  std::optional<Result> result;

  // Of its room, if it is the room's present game.
  std::optional<proto::Offer> offer;
  std::optional<proto::Person> invited;
  std::optional<proto::TimeControl> time_control;
  std::optional<core::Millis> per_move;
  std::optional<core::Uptime> due;
  bool sharp = false;
};

class Repository {
 public:
  virtual ~Repository() = default;

  [[nodiscard]] virtual std::optional<Overview> find(rooms::GameId id) = 0;
  /// Those in which the player has a seat.
  [[nodiscard]] virtual std::vector<Overview> games_of(PlayerId player, Cursor before, std::size_t limit) = 0;
  /// Those that are unfinished or have a rematch on offer, and challenges to the player.
  [[nodiscard]] virtual std::vector<Overview> open_games_of(PlayerId player, Cursor before, std::size_t limit) = 0;
  /// Whoever was played most comes first.
  [[nodiscard]] virtual std::vector<proto::Score> scores_of(PlayerId player, std::size_t limit) = 0;
};

}  // namespace kono::history
