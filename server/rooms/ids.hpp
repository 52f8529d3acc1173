// The names of rooms and games.
#pragma once

#include "server/core/id.hpp"

namespace kono::rooms {

using secrets::Digest;
using secrets::digest_of;
using secrets::Entropy;

struct RoomKind {
  static constexpr std::size_t kLength = 6;
  static constexpr std::string_view kAlphabet = core::kCapitals;
};
struct GameKind : core::LongId {};
struct ClubKind : core::LongId {};

using RoomCode = core::Id<RoomKind>;
using GameId = core::Id<GameKind>;
/// All that rooms know of a club.
using ClubId = core::Id<ClubKind>;

}  // namespace kono::rooms
