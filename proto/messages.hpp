// What the server sends over the WebSocket.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "proto/error.hpp"
#include "proto/vocabulary.hpp"

namespace kono::proto {

struct ChatLine {
  static constexpr std::string_view kType = "chat";
  std::string name;
  Role side = Role::spectator;
  std::string text;
  std::int64_t line = 0;     ///< Its number in its room, from 1. A server that numbers no lines gives 0.
  std::optional<Millis> at;  ///< Since 1970.
  friend bool operator==(const ChatLine&, const ChatLine&) = default;
};

struct Joined {
  static constexpr std::string_view kType = "joined";
  int protocol = kProtocol;
  std::string room;
  std::string invite;
  Reach reach = Reach::this_machine;
  Role side = Role::spectator;
  std::optional<std::string> token;
  Position start;
  std::optional<TimeControl> time_control;
  std::vector<Move> moves;
  std::vector<ChatLine> chat;
  bool is_public = false;
};

/// The clocks as of sending.
struct ClockReading {
  BySide<Millis> left;
  std::optional<Side> running;
  friend bool operator==(const ClockReading&, const ClockReading&) = default;
};

using Claims = BySide<std::vector<ClaimKind>>;

struct State {
  static constexpr std::string_view kType = "state";
  std::string room;
  std::string game;
  Rev rev = 0;
  Status status = Status::waiting;
  Variant variant = Variant::standard;
  Position position;
  int ply = 0;
  std::optional<Move> last;
  MoveList legal;  ///< Never a pass: the server plays those.
  Players players;
  int spectators = 0;
  std::optional<ClockReading> clock;
  std::optional<Offer> offer;
  std::optional<Result> result;
  MoveList risky;
  Claims claims;
  std::optional<BySide<double>> score;  ///< In whole and half points.
};

/// A room as seen from outside.
struct RoomSummary {
  std::string room;
  Status status = Status::waiting;
  Variant variant = Variant::standard;
  Players players;
  std::optional<TimeControl> time_control;
  std::optional<Side> turn;
  std::optional<Position> start;  ///< Unless it is the usual one.
};

struct Rooms {
  static constexpr std::string_view kType = "rooms";
  std::vector<RoomSummary> rooms;
};

struct SeatLink {
  static constexpr std::string_view kType = "seat_link";
  Side side = Side::black;
  std::string link;
};

struct Left {
  static constexpr std::string_view kType = "left";
};

struct Pong {
  static constexpr std::string_view kType = "pong";
};

/// Acknowledges a request that has an `id` and no answer of its own.
struct Ok {
  static constexpr std::string_view kType = "ok";
};

using Message = std::variant<State, Joined, ChatLine, Rooms, SeatLink, Left, Pong, Error, Ok>;

}  // namespace kono::proto
