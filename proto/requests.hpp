// What a client may send over the WebSocket.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "proto/vocabulary.hpp"

namespace kono::proto {

struct Create {
  static constexpr std::string_view kType = "create";
  std::string name;
  SideChoice side = SideChoice::random;
  Variant variant = Variant::standard;
  std::optional<std::string> position;
  bool is_public = false;
  std::optional<TimeControl> clock;
  std::optional<BotLevel> bot;
  std::optional<std::string> key;  ///< The client's secret. Repeating a request with it gives the same seat.
};

struct Join {
  static constexpr std::string_view kType = "join";
  std::string room;
  std::string name;
  std::optional<std::string> token;
  bool watch = false;
  std::optional<std::string> key;
};

struct Play {
  static constexpr std::string_view kType = "move";
  Move move;
  std::optional<Rev> rev;
  std::optional<Millis> think;  ///< How long the player took, as the client measured it.
};

/// Its type on the wire is the name of its kind.
struct Propose {
  OfferKind kind = OfferKind::draw;
  std::optional<Rev> rev;
  std::optional<bool> accept;  ///< True only accepts, false only offers, and neither does whichever applies.
  bool standing = false;       ///< For a draw: the offer outlasts the moves of whoever made it.
};

struct Decline {
  static constexpr std::string_view kType = "decline";
  std::optional<Rev> rev;
};

struct Resign {
  static constexpr std::string_view kType = "resign";
  std::optional<Rev> rev;
};

struct Claim {
  static constexpr std::string_view kType = "claim";
  ClaimKind result = ClaimKind::draw;
  std::optional<Rev> rev;
};

struct Say {
  static constexpr std::string_view kType = "chat";
  std::string text;
  std::optional<std::string> key;  ///< Random. A line is said once, however often it is sent with the same key.
};

/// Asks for a new link to the opponent's seat.
struct Reseat {
  static constexpr std::string_view kType = "reseat";
};

struct Leave {
  static constexpr std::string_view kType = "leave";
};

struct List {
  static constexpr std::string_view kType = "list";
  bool subscribe = false;
};

struct Ping {
  static constexpr std::string_view kType = "ping";
};

using Request = std::variant<Play, Create, Join, Propose, Decline, Resign, Claim, Say, Reseat, Leave, List, Ping>;

}  // namespace kono::proto
