// The small values that requests, messages and HTTP bodies share.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "common/names.hpp"

namespace kono::proto {

inline constexpr int kProtocol = 1;

using Millis = std::chrono::milliseconds;

/// Rises whenever a room's board or result changes, so that a request can say which state it answers.
using Rev = std::int64_t;

enum class Status : std::uint8_t { waiting, playing, over };
enum class Role : std::uint8_t { black, white, spectator };
enum class SideChoice : std::uint8_t { random, black, white };
enum class OfferKind : std::uint8_t { draw, takeback, rematch };
enum class ClaimKind : std::uint8_t { win, draw, abort };
/// Who can open an invite link.
enum class Reach : std::uint8_t { this_machine, lan, anywhere };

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
  friend bool operator==(const TimeControl&, const TimeControl&) = default;
};

struct Player {
  std::string name;
  bool online = false;
  std::optional<BotLevel> bot;
  friend bool operator==(const Player&, const Player&) = default;
};

/// An empty seat holds nothing.
using Players = BySide<std::optional<Player>>;

struct Offer {
  OfferKind kind = OfferKind::draw;
  Side by = Side::black;
  bool standing = false;  ///< It lapses when the other side moves, and not when `by` does.
  friend bool operator==(const Offer&, const Offer&) = default;
};

}  // namespace kono::proto

namespace kono {

template <>
struct Names<proto::Status> {
  static constexpr auto kWords = words("waiting", "playing", "over");
};
template <>
struct Names<proto::Role> {
  static constexpr auto kWords = words("black", "white", "spectator");
};
template <>
struct Names<proto::SideChoice> {
  static constexpr auto kWords = words("random", "black", "white");
};
template <>
struct Names<proto::OfferKind> {
  static constexpr auto kWords = words("draw", "takeback", "rematch");
};
template <>
struct Names<proto::ClaimKind> {
  static constexpr auto kWords = words("win", "draw", "abort");
};
template <>
struct Names<proto::Reach> {
  static constexpr auto kWords = words("this_machine", "lan", "anywhere");
};

}  // namespace kono
