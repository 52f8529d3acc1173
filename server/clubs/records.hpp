// Everything about a club that outlives the process.
#pragma once

#include <optional>
#include <string>

#include "server/clubs/round_robin.hpp"

namespace kono::clubs {

using core::Answer;
using core::Millis;
using core::WallTime;

struct CodeKind {
  static constexpr std::size_t kLength = 12;
  static constexpr std::string_view kAlphabet = secrets::kCapitals;
};
struct EventKind : secrets::LongId {};

using ClubId = players::GroupId;
/// The secret in a club's link.
using ClubCode = secrets::Id<CodeKind>;
using EventId = secrets::Id<EventKind>;

struct ClubRecord {
  ClubId id;
  ClubCode code;
  std::string name;
  WallTime created;
  std::optional<secrets::Digest> creator;  ///< Of the key that came with `club_create`.
};

/// When two players become one, the role that comes later in this list holds.
KONO_ENUM(Role, left, moved, removed, member, organiser);

/// A player in one club. The row is kept after they have gone, so that a removal lasts.
struct Member {
  ClubId club;
  PlayerId player;
  Role role = Role::member;
  std::optional<PlayerId> claims;  ///< The member whose place they ask for.

  [[nodiscard]] bool is_in() const { return role >= Role::member; }
};

struct Event {
  EventId id;
  std::optional<ClubId> club;  ///< Nothing between the deletion of its club and its own.
  std::optional<std::string> name;
  WallTime started;
  WallTime active;  ///< The last result, or the end.
  proto::Terms terms;
  bool over = false;  ///< Nobody is paired any more. Games under way still count.
  RoundRobin table;

  [[nodiscard]] bool is_league() const { return terms.per_move.has_value(); }
};

}  // namespace kono::clubs
