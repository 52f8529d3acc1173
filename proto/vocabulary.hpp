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

/// How a game is played. A rematch keeps them, and an event gives them to each of its games.
struct Terms {
  Variant variant = Variant::standard;
  std::optional<TimeControl> clock;
  std::optional<Millis> per_move;  ///< Makes it a slow game, in place of `clock`.
  bool sharp = false;              ///< The server draws a sharp start.

  /// As they are asked for.
  static void fields(auto& io, auto& self) {
    io.extra("variant", self.variant).extra("clock", self.clock);
    io.extra("per_move_ms", self.per_move).extra("sharp", self.sharp);
  }
  /// As a room shows them, where `clock` would be mistaken for the time that is left.
  static void shown(auto& io, auto& self) {
    io.field("variant", self.variant);
    shown_but_variant(io, self);
  }
  static void shown_but_variant(auto& io, auto& self) {
    io.field("time_control", self.clock).extra("per_move_ms", self.per_move).extra("sharp", self.sharp);
  }
  friend bool operator==(const Terms&, const Terms&) = default;
};

/// Who brought about an abort, if it was one of the players.
struct Abort {
  Side by = Side::black;  ///< For a challenge that was declined, the side of the free seat.
  bool no_show = false;   ///< They let the time for their first move pass.

  static void fields(auto& io, auto& self) { io.field("by", self.by).extra("no_show", self.no_show); }
  friend bool operator==(const Abort&, const Abort&) = default;
};

/// What the server says in a chat. Clients word it, from the line's `name` and `text`.
KONO_ENUM(News,
          place_moved,  ///< The member called `name` is now a newcomer, as the organiser in `text` confirmed.
          ruled_black,  ///< These four are an organiser's rulings, with Black in `name` and White in `text`.
          ruled_white, ruled_draw, voided,
          paused,       ///< The member called `name` missed a first move in a league.
          all_met,      ///< In a league, which `name` has thus won, or shares.
          league_won,   ///< The same, when a league is ended before all have met.
          solver_lost,  ///< A bot says these two, and `text` has them in English.
          solver_back);

struct Player {
  std::string name;
  bool online = false;
  std::optional<BotLevel> bot;
  std::optional<BotLevel> plays_as;  ///< The level that stands in for `bot`, while that one cannot play.

  static void fields(auto& io, auto& self) {
    io.field("name", self.name).field("online", self.online).extra("bot", self.bot).extra("plays_as", self.plays_as);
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
