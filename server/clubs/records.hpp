// Everything about a club that outlives the process.
#pragma once

#include <optional>
#include <string>

#include "common/enum.hpp"
#include "server/clubs/round_robin.hpp"

namespace kono::clubs {

using core::Answer;
using core::Millis;
using core::WallTime;
using rooms::ClubId;

struct CodeKind {
  static constexpr std::size_t kLength = 12;
  static constexpr std::string_view kAlphabet = core::kCapitals;
};
struct EventKind : core::LongId {};

/// The secret in a club's link.
using ClubCode = core::Id<CodeKind>;
using EventId = core::Id<EventKind>;

struct ClubRecord {
  ClubId id;
  ClubCode code;
  std::string name;
  WallTime created;
  bool chat_off = false;
};

/// When two players become one, the later of their roles holds.
KONO_ENUM(Role, left, removed, member, organiser);

/// A player in one club. It is kept after they have gone, for their name in its tables and chat.
struct Member {
  PlayerId player;
  Role role = Role::member;
  std::optional<std::string> alias;  ///< Their name in this club, if an organiser chose it.
  std::optional<PlayerId> claims;    ///< The member whose place they ask for.
  std::optional<RoomCode> playing;   ///< Their game in an event, while it is under way.
  std::string name;                  ///< Never written: it is the alias, or else the player's name.

  [[nodiscard]] bool is_in() const { return role >= Role::member; }
};

struct Event {
  EventId id;
  ClubId club;
  WallTime started;
  proto::Terms terms;
  bool over = false;  ///< Nobody is paired any more. Games under way still count.
  RoundRobin table;
};

}  // namespace kono::clubs
