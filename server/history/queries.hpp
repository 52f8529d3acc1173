// A player's games and scores. These only read the rooms' tables.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "server/rooms/records.hpp"

namespace kono::history {

using players::PlayerId;

enum class Filter : std::uint8_t {
  all,      ///< The games in which the player has a seat, latest start first.
  open,     ///< Those that are unfinished or have a rematch on offer, and challenges to the player.
  waiting,  ///< Those of the open ones in which another person waits for the player.
  ended,    ///< Finished games, latest end first.
};

/// A place in a list: a game's time, and its number.
struct Cursor {
  std::int64_t time = std::numeric_limits<std::int64_t>::max();
  std::int64_t number = 0;
};

/// The filter `waiting` gives all the open ones, since whose turn it is may be known only to the journal.
[[nodiscard]] std::vector<Cursor> games_of(db::Database& database, PlayerId player, Filter filter, Cursor before,
                                           std::size_t limit);
/// Whoever was played most comes first.
[[nodiscard]] std::vector<proto::Score> scores_of(db::Database& database, PlayerId player, std::size_t limit);

}  // namespace kono::history
