// The host's lists and searches, which read the tables of all features and write to none.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "proto/host.hpp"
#include "server/clubs/records.hpp"

namespace kono::host {

using clubs::ClubId;
using players::PlayerId;
using rooms::RoomCode;

struct Search {
  std::string text;  ///< Part of a name, a code or an ID, in any letter case.
  std::int64_t before = std::numeric_limits<std::int64_t>::max();
};

// Each of these reads a bounded number of rows.

[[nodiscard]] proto::HostPage<proto::HostGame> list_rooms(db::Database& database, const players::Players& players,
                                                          const Search& search);
[[nodiscard]] proto::HostPage<proto::HostGame> list_games(db::Database& database, const players::Players& players,
                                                          const Search& search);
[[nodiscard]] proto::HostPage<proto::HostPlayer> list_players(db::Database& database, const players::Players& players,
                                                              const Search& search);
[[nodiscard]] proto::HostPage<proto::HostClub> list_clubs(db::Database& database, const players::Players& players,
                                                          const Search& search);
[[nodiscard]] std::vector<proto::ClubMember> list_members(db::Database& database, const players::Players& players,
                                                          ClubId club);
[[nodiscard]] bool has_clubs(db::Database& database);
[[nodiscard]] bool has_games(db::Database& database);

/// What deleting all before a date goes through, in this order. The age of each is that of its last activity.
KONO_ENUM(Kind,
          earlier_game,  ///< One that a rematch has replaced.
          room,          ///< Unless its game is being played.
          line,
          event,  ///< Once it and its games are over.
          player  ///< With no game, chat or club.
);

/// With `line`, a line of the chat that `id` names.
struct Item {
  std::int64_t row = 0;
  std::string id;
  std::int64_t line = 0;
};

struct OldItems {
  std::vector<Item> items;
  std::optional<std::int64_t> last_row;  ///< Where to go on from, unless the table has ended.
};

[[nodiscard]] OldItems find_old(db::Database& database, Kind kind, std::int64_t after_row, core::WallTime before);

struct ClubGame {
  rooms::GameId id;
  RoomCode room;
  bool is_present = false;  ///< No rematch has replaced it.
  bool was_played = false;  ///< It is more than a challenge.
};

/// Some of them. Of one room's games, the earlier come first.
[[nodiscard]] std::vector<ClubGame> games_of_club(db::Database& database, ClubId club, std::size_t limit);
/// Everyone who has ever been in the club.
[[nodiscard]] std::vector<PlayerId> people_ever_in(db::Database& database, ClubId club);
/// Whether the player has a game, or chat or a membership anywhere but in this club.
[[nodiscard]] bool has_more_than(db::Database& database, PlayerId player, std::optional<ClubId> club);

}  // namespace kono::host
