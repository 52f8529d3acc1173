// Everything about a room that outlives the process.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "common/game.hpp"
#include "proto/bodies.hpp"
#include "proto/limits.hpp"
#include "proto/messages.hpp"
#include "server/core/core.hpp"
#include "server/players/repository.hpp"
#include "server/rooms/ids.hpp"

namespace kono::rooms {

using core::Answer;
using core::Millis;
using core::Uptime;
using core::WallTime;
using players::PlayerId;
using proto::kChatLinesKept;

using Entrant = proto::GameInfo::Seat;

/// One game. It holds nothing that leads to its room.
struct GameRecord {
  GameId id;
  WallTime started;
  BySide<std::optional<Entrant>> players;  ///< An empty seat holds nothing.
  Game game;
  BySide<std::optional<PlayerId>> owners;  ///< Nothing for a bot, or for someone who did not say `hello`.

  [[nodiscard]] std::optional<Side> side_of(PlayerId player) const {
    if (owners.black == player) return Side::black;
    return owners.white == player ? std::optional{Side::white} : std::nullopt;
  }
  [[nodiscard]] bool is_full() const { return players.black && players.white; }
  [[nodiscard]] proto::Status status() const {
    if (game.result()) return proto::Status::over;
    return is_full() ? proto::Status::playing : proto::Status::waiting;
  }
};

/// What follows a player from game to game when the sides are swapped.
struct Seat {
  std::optional<Digest> token;       ///< A seat that has a player has a token for each device instead.
  std::vector<Digest> spare_tokens;  ///< From links that the opponent asked for.
  int half_points = 0;
  /// The player was not in the room after this. It is set some hours ahead, so that coming and going seldom writes.
  Uptime seen_until;

  friend bool operator==(const Seat&, const Seat&) = default;
};

/// A clock that runs on in a room that has left memory. It counts only in the run of the server that parked it, and
/// only while `rev` is the room's.
struct ParkedClock {
  proto::Rev rev = 0;
  Uptime turn_began;
  Uptime mover_left_at;
  Uptime flag_falls_at;

  friend bool operator==(const ParkedClock&, const ParkedClock&) = default;
};

struct ChatRecord {
  RoomCode room;
  proto::ChatLine line;
  std::optional<Digest> key;       ///< Of the key that it was sent with.
  std::optional<PlayerId> player;  ///< Who said it, so that it can be deleted with them.
};

struct RoomRecord {
  RoomCode code;
  bool is_public = false;
  std::optional<proto::TimeControl> time_control;
  std::string salt;
  std::optional<Digest> creator;  ///< Of the key that came with `create`.
  proto::Rev rev = 0;
  int rematches = 0;
  BySide<Seat> seats;
  BySide<Millis> clock;  ///< As of the start of the present turn.
  std::optional<proto::Offer> offer;
  GameRecord current;
  std::optional<ParkedClock> parked;
  std::optional<Millis> per_move;  ///< In a slow game, which has no `time_control`.
  std::optional<Uptime> due;       ///< The deadline of the present turn of a slow game.
  bool sharp = false;              ///< Its starts are drawn from the sharp ones.
  std::optional<ClubId> club;
  bool in_event = false;            ///< It allows no takeback or rematch.
  std::optional<PlayerId> invited;  ///< The only one who may take the free seat.
};

/// A move after which the game goes on: the one change that is frequent enough to be stored by itself.
struct Ply {
  RoomCode room;
  proto::Rev rev = 0;
  Move move;
  BySide<Millis> clock;
};

}  // namespace kono::rooms
