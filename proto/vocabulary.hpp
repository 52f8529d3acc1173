// The small values that requests, messages and HTTP bodies share.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "common/enum.hpp"
#include "common/names.hpp"

namespace kono::proto {

inline constexpr int kProtocol = 1;

using Millis = std::chrono::milliseconds;

/// Rises whenever a room's board or result changes, so that a request can say which state it answers.
using Rev = std::int64_t;

KONO_ENUM(Status, waiting, playing, over);
KONO_ENUM(Role, black, white, spectator);
KONO_ENUM(SideChoice, random, black, white);
KONO_ENUM(OfferKind, draw, takeback, rematch);
KONO_ENUM(ClaimKind, win, draw, abort);
/// Who can open an invite link.
KONO_ENUM(Reach, this_machine, lan, anywhere);
/// What a position is worth under best play.
KONO_ENUM(Value, win, loss, draw);

[[nodiscard]] constexpr Role role_of(std::optional<Side> side) {
  if (!side) return Role::spectator;
  return *side == Side::black ? Role::black : Role::white;
}

[[nodiscard]] constexpr std::optional<Side> side_of(Role role) {
  if (role == Role::spectator) return {};
  return role == Role::black ? Side::black : Side::white;
}

/// A Fischer clock's settings.
struct TimeControl {
  static constexpr Millis kShortest{1000};
  static constexpr Millis kLongest = std::chrono::hours{24};

  Millis initial{};
  Millis increment{};

  static void fields(auto& io, auto& self) {
    io.field("initial_ms", self.initial).field("increment_ms", self.increment);
  }
  friend bool operator==(const TimeControl&, const TimeControl&) = default;
};

struct Player {
  std::string name;
  bool online = false;
  std::optional<BotLevel> bot;

  static void fields(auto& io, auto& self) {
    io.field("name", self.name).field("online", self.online).extra("bot", self.bot);
  }
  friend bool operator==(const Player&, const Player&) = default;
};

/// An empty seat holds nothing.
using Players = BySide<std::optional<Player>>;

struct Offer {
  OfferKind kind = OfferKind::draw;
  Side by = Side::black;
  bool standing = false;  ///< It lapses when the other side moves, and not when `by` does.

  static void fields(auto& io, auto& self) {
    io.field("kind", self.kind).field("by", self.by).extra("standing", self.standing);
  }
  friend bool operator==(const Offer&, const Offer&) = default;
};

}  // namespace kono::proto
