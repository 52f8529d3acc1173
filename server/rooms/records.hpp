// Everything about a room that outlives the process.
#pragma once

#include <optional>
#include <string>

#include "common/game.hpp"
#include "server/players/players.hpp"

namespace kono::rooms {

using core::Answer;
using core::Millis;
using core::Uptime;
using core::WallTime;
using players::GroupId;
using players::PlayerId;
using secrets::Digest;
using secrets::digest_of;

struct RoomKind {
  static constexpr std::size_t kLength = 6;
  static constexpr std::string_view kAlphabet = secrets::kCapitals;
};
struct GameKind : secrets::LongId {};

using RoomCode = secrets::Id<RoomKind>;
using GameId = secrets::Id<GameKind>;

/// As a record writes it: `2026.01.31`.
[[nodiscard]] inline std::string date_of(WallTime time) {
  const std::chrono::year_month_day date{std::chrono::floor<std::chrono::days>(time)};
  return fmt::format("{:04}.{:02}.{:02}", int{date.year()}, unsigned{date.month()}, unsigned{date.day()});
}

/// Whoever is in a seat: a player, a bot, a guest who did not say `hello`, or nobody.
struct Occupant {
  std::optional<PlayerId> player;
  std::optional<BotLevel> bot;
  std::optional<BotLevel> plays_as;  ///< The level that stands in for `bot`, while that one cannot play.
  std::optional<std::string> guest;
  /// This is read from the player's row and never written. There is none once they are deleted.
  std::optional<std::string> player_name;

  [[nodiscard]] bool is_empty() const { return !player && !bot && !guest; }
  /// The seat's player, unless they have been deleted.
  [[nodiscard]] std::optional<PlayerId> owner() const { return player_name ? player : std::nullopt; }
  [[nodiscard]] bool can_play() const { return owner() || bot || guest; }
  [[nodiscard]] std::string name() const {
    if (bot) return fmt::format("Computer ({})", name_of(plays_as.value_or(*bot)));
    return players::or_guest(player ? player_name : guest);
  }

  friend bool operator==(const Occupant&, const Occupant&) = default;
};

/// All of a game but its moves, which is what lists show.
struct GameHeader {
  GameId id;
  RoomCode room;
  std::optional<GroupId> group;
  bool is_public = false;
  WallTime started;
  WallTime active;  ///< The last move, or the end.
  proto::Status status = proto::Status::waiting;
  proto::Terms terms;
  BySide<Occupant> occupants;
  std::optional<PlayerId> invited;  ///< The only one who may take the free seat.
  std::optional<proto::Offer> offer;
  std::optional<Result> result;
  std::optional<proto::Abort> abort;

  [[nodiscard]] bool is_full() const { return !occupants.black.is_empty() && !occupants.white.is_empty(); }
  [[nodiscard]] Side free_side() const { return occupants.black.is_empty() ? Side::black : Side::white; }
  /// Black, if the player has both seats.
  [[nodiscard]] std::optional<Side> side_of(PlayerId player) const {
    if (occupants.black.player == player) return Side::black;
    return occupants.white.player == player ? std::optional{Side::white} : std::nullopt;
  }
  [[nodiscard]] bool is_at_one_device() const {
    return occupants.black.player && occupants.black.player == occupants.white.player;
  }
  [[nodiscard]] bool involves(PlayerId player) const { return side_of(player) || invited == player; }
};

struct GameRecord : GameHeader {
  Game game;
};

/// What whoever made a room asks of it, beyond the terms of its games.
struct Policy {
  bool is_final = false;             ///< There is no takeback and no rematch.
  std::optional<Millis> first_move;  ///< Each side must make its first move within this, or the game is aborted.
};

/// What follows someone from game to game when the sides are swapped.
struct Seat {
  int half_points = 0;
  /// They were not in the room after this. It is set some hours ahead, so that coming and going seldom writes.
  Uptime seen_until;
  bool has_opened = false;  ///< They have played the room's present start as Black.
};

/// A clock that runs on in a room that has left memory. It counts only in the run of the server that parked it.
struct ParkedClock {
  std::int64_t run = 0;
  Uptime turn_began;
  Uptime mover_left_at;

  friend bool operator==(const ParkedClock&, const ParkedClock&) = default;
};

struct RoomRecord {
  RoomCode code;
  std::string salt;
  std::optional<Digest> creator;  ///< Of the key that came with `create`.
  Policy policy;
  WallTime active;  ///< The last change of any kind.
  proto::Rev rev = 0;
  int rematches = 0;
  BySide<Seat> seats;
  BySide<Millis> clock;  ///< As of the start of the present turn.
  std::optional<ParkedClock> parked;
  std::optional<Uptime> due;  ///< The deadline of the present turn, if it has one in place of a running clock.
  GameRecord current;
};

/// What opens a seat. Only the token's hash is stored.
struct Token {
  RoomCode room;
  Digest digest{};
  Side seat = Side::black;                  ///< The side that the seat had in the room's first game.
  std::optional<players::DeviceId> device;  ///< It then works only while that device is the seat's player's.
  bool borrowed = false;                    ///< It is from a link that the opponent asked for, or one has been used.
  std::optional<PlayerId> rescues;          ///< Whose the seat was then. Using the link takes the seat from them.
};

}  // namespace kono::rooms
