// What the host needs from the database, across all features. A failure is thrown as core::StorageError.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "common/enum.hpp"
#include "proto/host.hpp"
#include "server/rooms/records.hpp"

namespace kono::host {

struct Search {
  std::string text;  ///< Part of a name, a code or an ID, in any letter case.
  std::int64_t before = std::numeric_limits<std::int64_t>::max();
};

/// What deleting all before a date goes through, in this order.
KONO_ENUM(Kind,
          earlier_game,  ///< One that a rematch has replaced.
          room,          ///< Unless its game is being played.
          room_line, club_line,
          event,  ///< Once it and its games are over.
          player  ///< With no game and no club.
);

/// With `line`, a chat line of the room or club that `id` names.
struct Item {
  std::string id;
  std::int64_t line = 0;
};

struct OldItems {
  std::vector<Item> items;
  std::optional<std::int64_t> last_row;  ///< Where to go on from, unless the table has ended.
};

class Repository {
 public:
  virtual ~Repository() = default;

  // Each of these reads a bounded number of rows. None knows who is online.
  [[nodiscard]] virtual proto::HostPage<proto::HostGame> rooms(const Search& search) = 0;
  [[nodiscard]] virtual proto::HostPage<proto::HostGame> games(const Search& search) = 0;
  [[nodiscard]] virtual proto::HostPage<proto::HostPlayer> players(const Search& search) = 0;
  [[nodiscard]] virtual proto::HostPage<proto::HostClub> clubs(const Search& search) = 0;
  [[nodiscard]] virtual std::vector<proto::ClubMember> members(rooms::ClubId club) = 0;
  [[nodiscard]] virtual proto::HostChat chat_of(rooms::RoomCode room) = 0;
  [[nodiscard]] virtual proto::HostChat chat_of(rooms::ClubId club) = 0;
  [[nodiscard]] virtual OldItems find_old(Kind kind, std::int64_t after_row, core::WallTime before) = 0;
  [[nodiscard]] virtual bool has_clubs() = 0;
  [[nodiscard]] virtual bool has_player(players::PlayerId player) = 0;

  /// In rooms.
  [[nodiscard]] virtual std::vector<Item> lines_of(players::PlayerId player) = 0;
  virtual void delete_earlier_game(rooms::GameId game) = 0;

  /// Between ticks: takes what has been deleted out of the files. False while a backup's reading prevents that.
  [[nodiscard]] virtual bool erase_deleted(core::WallTime now) = 0;
};

}  // namespace kono::host
