#include "server/db/host_repository.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <utility>

#include <fmt/format.h>
#include <utf8proc.h>

#include "common/text.hpp"
#include "server/system/log.hpp"

namespace kono::db {
namespace {

using host::Kind;
using proto::HostPage;

constexpr std::size_t kItemsInPage = 50;
/// For one request, which so takes a few milliseconds however large the tables are.
constexpr std::size_t kMostRowsRead = 1000;
constexpr std::size_t kMostClubsRead = 100;
constexpr std::size_t kMostItemsDeleted = 32;

std::string text_in(Query& row) { return std::string{row.bytes()}; }

proto::Millis time_in(Query& row) { return std::chrono::seconds{row.integer()}; }

template <Named Word>
std::optional<Word> word_in(Query& row) {
  const auto text = row.maybe_bytes();
  return text ? std::optional{value_or_damage(from_name<Word>(*text))} : std::nullopt;
}

/// The words by which each can be found.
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
template <std::invocable<Query&> Read>
auto page_of(Query rows, const host::Search& search, std::size_t most_read, Read read) {
  const std::string wanted = searchable(trim(search.text));
  HostPage<std::invoke_result_t<Read, Query&>> page;
  std::int64_t last_row = 0;
  for (std::size_t count = 0; rows.next(); ++count) {
    if (count == most_read || page.items.size() == kItemsInPage) {
      page.next = std::to_string(last_row);
      break;
    }
    last_row = rows.integer();
    auto item = read(rows);
    if (searchable(words_of(item)).find(wanted) != std::string::npos) page.items.push_back(std::move(item));
  }
  return page;
}

/// `table` is the one whose rows are listed. A seat shows its player's present name.
std::string select_games(std::string_view table, std::string_view joined) {
  return fmt::format(R"sql(
      SELECT {0}.rowid, games.id, games.room, started_at,
             coalesce(nullif(black.name, ''), black_name), black_player, black_bot,
             coalesce(nullif(white.name, ''), white_name), white_player, white_bot, winner, reason
      FROM {0} {1}
      LEFT JOIN players AS black ON black.id = black_player LEFT JOIN players AS white ON white.id = white_player
      WHERE {0}.rowid < ? ORDER BY {0}.rowid DESC)sql",
                     table, joined);
}

proto::HostGame game_in(Query& row) {
  proto::HostGame game{.id = text_in(row), .room = text_in(row), .started_at = time_in(row)};
  for (const Side side : kSides) {
    const bool is_empty = row.is_null();
    proto::Person person{text_in(row), std::optional<std::string>{row.maybe_bytes()}, word_in<BotLevel>(row)};
    if (!is_empty) game.players[side] = std::move(person);
  }
  const auto winner = word_in<Side>(row);
  if (const auto reason = word_in<Reason>(row)) game.result = Result{winner, *reason};
  return game;
}

proto::HostChat read_lines(Query rows) {
  proto::HostChat chat;
  while (rows.next()) chat.lines.push_back({rows.integer(), text_in(rows), text_in(rows)});
  return chat;
}

/// Each gives the rows after ?1: the number, whether it is from before the second ?2, and its Item.
const char* select_old(Kind kind) {
  switch (kind) {
    case Kind::earlier_game:
      return R"sql(
          SELECT rowid, started_at < ?2 AND id != (SELECT game FROM rooms WHERE code = room), id, 0
          FROM games WHERE rowid > ?1 ORDER BY rowid)sql";
    case Kind::room:
      return R"sql(
          SELECT rooms.rowid, started_at < ?2 AND (reason IS NOT NULL OR black_name IS NULL OR white_name IS NULL), code, 0
          FROM rooms CROSS JOIN games ON games.id = game WHERE rooms.rowid > ?1 ORDER BY rooms.rowid)sql";
    case Kind::room_line:
      return "SELECT id, said_at < ?2 * 1000 AND text != '', room, line FROM chat WHERE id > ?1 ORDER BY id";
    case Kind::club_line:
      return "SELECT rowid, said_at < ?2 * 1000, club, line FROM club_chat WHERE rowid > ?1 ORDER BY rowid";
    case Kind::event:
      return R"sql(
          SELECT rowid, started_at < ?2 AND ended
                        AND NOT EXISTS (SELECT 1 FROM club_games WHERE event = events.id AND reason IS NULL), id, 0
          FROM events WHERE rowid > ?1 ORDER BY rowid)sql";
    case Kind::player: break;
  }
  return R"sql(
      SELECT rowid, created_at < ?2 AND NOT EXISTS (SELECT 1 FROM games WHERE black_player = players.id)
                    AND NOT EXISTS (SELECT 1 FROM games WHERE white_player = players.id)
                    AND NOT EXISTS (SELECT 1 FROM chat WHERE player = players.id)
                    AND NOT EXISTS (SELECT 1 FROM club_members WHERE player = players.id AND role != 'left'), id, 0
      FROM players WHERE rowid > ?1 ORDER BY rowid)sql";
}

}  // namespace

HostPage<proto::HostGame> HostRepository::rooms(const host::Search& search) {
  static const std::string kSql = select_games("rooms", "CROSS JOIN games ON games.id = game");
  return page_of(tick_.read().query(kSql.c_str(), search.before), search, kMostRowsRead, game_in);
}

HostPage<proto::HostGame> HostRepository::games(const host::Search& search) {
  static const std::string kSql = select_games("games", "");
  return page_of(tick_.read().query(kSql.c_str(), search.before), search, kMostRowsRead, game_in);
}

HostPage<proto::HostPlayer> HostRepository::players(const host::Search& search) {
  Query rows = tick_.read().query(R"sql(
      SELECT rowid, id, name, created_at, (SELECT count(*) FROM devices WHERE player = players.id)
      FROM players WHERE rowid < ? ORDER BY rowid DESC)sql",
                                  search.before);
  return page_of(std::move(rows), search, kMostRowsRead, [](Query& row) {
    return proto::HostPlayer{text_in(row), text_in(row), time_in(row), static_cast<int>(row.integer())};
  });
}

HostPage<proto::HostClub> HostRepository::clubs(const host::Search& search) {
  Query rows = tick_.read().query(
      "SELECT rowid, id, code, name, created_at FROM clubs WHERE rowid < ? ORDER BY rowid DESC", search.before);
  return page_of(std::move(rows), search, kMostClubsRead, [&](Query& row) {
    proto::HostClub club{text_in(row), text_in(row), text_in(row), time_in(row)};
    club.organisers = members(value_or_damage(rooms::ClubId::parse(club.id)));
    club.members = static_cast<int>(club.organisers.size());
    std::erase_if(club.organisers, [](const proto::ClubMember& member) { return !member.organiser; });
    return club;
  });
}

std::vector<proto::ClubMember> HostRepository::members(rooms::ClubId club) {
  std::vector<proto::ClubMember> members;
  Query rows = tick_.read().query(R"sql(
      SELECT player, name, role = 'organiser' FROM named_members
      WHERE club = ? AND role IN ('member', 'organiser') ORDER BY id)sql",
                                  club);
  while (rows.next())
    members.push_back({.player = text_in(rows), .name = text_in(rows), .organiser = rows.integer() != 0});
  return members;
}

proto::HostChat HostRepository::chat_of(rooms::RoomCode room) {
  return read_lines(
      tick_.read().query("SELECT line, name, text FROM chat WHERE room = ? AND text != '' ORDER BY id", room));
}

proto::HostChat HostRepository::chat_of(rooms::ClubId club) {
  return read_lines(tick_.read().query(R"sql(
      SELECT line, coalesce(name, 'Guest'), text FROM club_chat LEFT JOIN named_members USING (club, player)
      WHERE club = ? AND news IS NULL ORDER BY line)sql",
                                       club));
}

host::OldItems HostRepository::find_old(Kind kind, std::int64_t after_row, core::WallTime before) {
  host::OldItems old;
  Query rows = tick_.read().query(select_old(kind), after_row, std::int64_t{before.time_since_epoch().count()});
  for (std::size_t count = 1; rows.next(); ++count) {
    const std::int64_t row = rows.integer();
    if (rows.integer() != 0) old.items.push_back({text_in(rows), rows.integer()});
    if (count < kMostRowsRead && old.items.size() < kMostItemsDeleted) continue;
    old.last_row = row;
    break;
  }
  return old;
}

bool HostRepository::has_clubs() { return tick_.read().integer("SELECT EXISTS (SELECT 1 FROM clubs)") != 0; }

bool HostRepository::has_player(players::PlayerId player) {
  return tick_.read().integer("SELECT 1 FROM players WHERE id = ?", player) != 0;
}

std::vector<host::Item> HostRepository::lines_of(players::PlayerId player) {
  std::vector<host::Item> lines;
  Query rows = tick_.read().query("SELECT room, line FROM chat WHERE player = ?", player);
  while (rows.next()) lines.push_back({text_in(rows), rows.integer()});
  return lines;
}

void HostRepository::delete_earlier_game(rooms::GameId game) {
  tick_.write().run("DELETE FROM games WHERE id = ?", game);
}

bool HostRepository::erase_deleted(core::WallTime now) try {
  file_.ensure_in_place();
  rooms_.fold_journal(now);
  return file_.erase_deleted();
} catch (const std::runtime_error& error) {
  log::error("What was deleted may stay in the database's files until the next deletion. The cause: {}", error.what());
  return true;
}

}  // namespace kono::db
