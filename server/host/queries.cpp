#include "server/host/queries.hpp"

#include <memory>

#include <utf8proc.h>

#include "common/text.hpp"
#include "server/clubs/queries.hpp"
#include "server/rooms/queries.hpp"
#include "server/rooms/views.hpp"

namespace kono::host {
namespace {

using proto::HostPage;

constexpr std::size_t kItemsInPage = 50;
/// With these, one request takes a few milliseconds however large the tables are.
constexpr std::size_t kMostRowsRead = 1000;
constexpr std::size_t kMostClubsRead = 50;
constexpr std::size_t kMostItemsDeleted = 16;

// The words by which each can be found.

std::string words_of(const proto::HostPlayer& player) { return fmt::format("{}\n{}", player.id, player.name); }

std::string words_of(const proto::HostGame& game) {
  std::string words = fmt::format("{}\n{}", game.id, game.room);
  for (const Side side : kSides) {
    if (const auto& seat = game.players[side]) words += fmt::format("\n{}\n{}", seat->name, seat->player.value_or(""));
  }
  return words;
}

std::string words_of(const proto::HostClub& club) {
  std::string words = fmt::format("{}\n{}\n{}", club.id, club.code, club.name);
  for (const proto::ClubMember& organiser : club.organisers) words += '\n' + organiser.name;
  return words;
}

/// In lower case, whatever the script.
std::string searchable(std::string_view text) {
  utf8proc_uint8_t* lower = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &lower, UTF8PROC_CASEFOLD);
  const std::unique_ptr<void, void (*)(void*)> owner{lower, std::free};
  return std::string{size < 0 ? text
                              : std::string_view{reinterpret_cast<const char*>(lower), static_cast<std::size_t>(size)}};
}

/// Each row starts with its number, and `read` takes the rest. Matching is done here, as SQLite folds only ASCII.
template <std::invocable<db::Query&> Read>
auto page_of(db::Query rows, const Search& search, std::size_t most_read, Read read) {
  const std::string wanted = searchable(trim(search.text));
  HostPage<std::invoke_result_t<Read, db::Query&>> page;
  std::int64_t last_row = 0;
  for (std::size_t count = 0; rows.next(); ++count) {
    if (count == most_read || page.items.size() == kItemsInPage) {
      page.next = std::to_string(last_row);
      break;
    }
    last_row = rows.get<std::int64_t>();
    auto item = read(rows);
    if (searchable(words_of(item)).find(wanted) != std::string::npos) page.items.push_back(std::move(item));
  }
  return page;
}

HostPage<proto::HostGame> page_of_games(db::Database& database, const char* sql, const Search& search) {
  return page_of(database.query(sql, search.before), search, kMostRowsRead, [&](db::Query& row) {
    const rooms::GameHeader game = rooms::read_header(database, row.get<std::int64_t>());
    return proto::HostGame{std::string{game.id.text()},
                           std::string{game.room.text()},
                           game.started.time_since_epoch(),
                           {rooms::person_of(game.occupants.black), rooms::person_of(game.occupants.white)},
                           game.result};
  });
}

/// Each gives the rows after ?1: the number, whether it was last active before ?2, and its Item.
const char* select_old(Kind kind) {
  switch (kind) {
    case Kind::earlier_game:
      return R"sql(
          SELECT number, active_at < ?2 AND number < (SELECT max(number) FROM games WHERE room = g.room), id, 0
          FROM games AS g WHERE number > ?1 ORDER BY number)sql";
    case Kind::room:
      return R"sql(
          SELECT rowid, active_at < ?2 AND (SELECT status FROM games WHERE room = code ORDER BY number DESC) != 'playing'
                        AND NOT EXISTS (SELECT 1 FROM chat WHERE channel = code AND said_at >= ?2), code, 0
          FROM rooms WHERE rowid > ?1 ORDER BY rowid)sql";
    case Kind::line:
      return "SELECT id, said_at < ?2 AND text IS NOT NULL, channel, line FROM chat WHERE id > ?1 ORDER BY id";
    case Kind::event:
      return R"sql(
          SELECT number, active_at < ?2 AND ended, id, 0 FROM events WHERE number > ?1 ORDER BY number)sql";
    case Kind::player: break;
  }
  return "SELECT rowid, active_at < ?2 AND name IS NOT NULL, id, 0 FROM players WHERE rowid > ?1 ORDER BY rowid";
}

}  // namespace

HostPage<proto::HostGame> list_rooms(db::Database& database, const players::Players& /*players*/,
                                     const Search& search) {
  return page_of_games(
      database,
      "SELECT rowid, (SELECT max(number) FROM games WHERE room = code) FROM rooms WHERE rowid < ? ORDER BY rowid DESC",
      search);
}

HostPage<proto::HostGame> list_games(db::Database& database, const players::Players& /*players*/,
                                     const Search& search) {
  return page_of_games(database, "SELECT number, number FROM games WHERE number < ? ORDER BY number DESC", search);
}

HostPage<proto::HostPlayer> list_players(db::Database& database, const players::Players& players,
                                         const Search& search) {
  db::Query rows = database.query(R"sql(
      SELECT rowid, id, name, created_at, (SELECT count(*) FROM devices WHERE player = players.id)
      FROM players WHERE rowid < ? AND name IS NOT NULL ORDER BY rowid DESC)sql",
                                  search.before);
  return page_of(std::move(rows), search, kMostRowsRead, [&](db::Query& row) {
    const auto id = row.get<PlayerId>();
    return proto::HostPlayer{std::string{id.text()}, row.get<std::string>(), row.get<proto::Millis>(), row.get<int>(),
                             players.is_online(id)};
  });
}

HostPage<proto::HostClub> list_clubs(db::Database& database, const players::Players& players, const Search& search) {
  db::Query rows = database.query(
      "SELECT rowid, id, code, name, created_at FROM clubs WHERE rowid < ? ORDER BY rowid DESC", search.before);
  return page_of(std::move(rows), search, kMostClubsRead, [&](db::Query& row) {
    const auto id = row.get<ClubId>();
    proto::HostClub club{std::string{id.text()}, row.get<std::string>(), row.get<std::string>(),
                         row.get<proto::Millis>()};
    club.organisers = list_members(database, players, id);
    club.members = static_cast<int>(club.organisers.size());
    std::erase_if(club.organisers, [](const proto::ClubMember& member) { return !member.organiser; });
    return club;
  });
}

std::vector<proto::ClubMember> list_members(db::Database& database, const players::Players& players, ClubId club) {
  std::vector<proto::ClubMember> members;
  for (const clubs::Member& member : clubs::read_members(database, club)) {
    members.push_back({std::string{member.player.text()},
                       players::or_guest(players::read_name(database, member.player, club)),
                       players.is_online(member.player), member.role == clubs::Role::organiser});
  }
  return members;
}

bool has_clubs(db::Database& database) { return database.exists("SELECT 1 FROM clubs"); }

bool has_games(db::Database& database) { return database.exists("SELECT 1 FROM games"); }

OldItems find_old(db::Database& database, Kind kind, std::int64_t after_row, core::WallTime before) {
  OldItems old;
  db::Query rows = database.query(select_old(kind), after_row, before);
  for (std::size_t count = 1; !old.last_row && rows.next(); ++count) {
    const auto row = rows.get<std::int64_t>();
    if (rows.get<bool>()) old.items.push_back({row, rows.get<std::string>(), rows.get<std::int64_t>()});
    if (count == kMostRowsRead || old.items.size() == kMostItemsDeleted) old.last_row = row;
  }
  return old;
}

std::vector<ClubGame> games_of_club(db::Database& database, ClubId club, std::size_t limit) {
  std::vector<ClubGame> games;
  for (db::Query row = database.query(R"sql(
           SELECT id, room, number = (SELECT max(number) FROM games WHERE room = g.room), invited IS NULL
           FROM games AS g WHERE group_id = ? ORDER BY status, number LIMIT ?)sql",
                                      club, limit);
       row.next();) {
    games.push_back({row.get<rooms::GameId>(), row.get<RoomCode>(), row.get<bool>(), row.get<bool>()});
  }
  return games;
}

std::vector<PlayerId> people_ever_in(db::Database& database, ClubId club) {
  return database.all<PlayerId>("SELECT player FROM members WHERE club = ?", club);
}

bool has_more_than(db::Database& database, PlayerId player, std::optional<ClubId> club) {
  return rooms::has_more_games_than(database, player, 0) || database.exists(R"sql(
      SELECT 1 FROM chat WHERE player = ?1 AND channel IS NOT ?2 UNION ALL
      SELECT 1 FROM members WHERE player = ?1 AND club IS NOT ?2 AND role NOT IN ('left', 'moved'))sql",
                                                                            player, club);
}

}  // namespace kono::host
