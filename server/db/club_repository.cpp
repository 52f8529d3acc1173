#include "server/db/club_repository.hpp"

#include <utility>

#include "server/db/row_layout.hpp"

namespace kono::db {
namespace {

using clubs::ClubId;
using clubs::ClubRecord;
using clubs::Member;
using OptionalKey = std::optional<secrets::Digest>;

constexpr auto kClubColumns = [](auto& column, auto& club) {
  column.key("id", club.id);
  column("code", club.code);
  column("name", club.name);
  column("created_at", club.created);
  column("chat_off", club.chat_off);
};

constexpr auto kMemberColumns = [](auto& column, auto& club, auto& member) {
  column.key("club", club);
  column.key("player", member.player);
  column("role", member.role);
  column("alias", member.alias);
  column("claims", member.claims);
  column("playing", member.playing);
};

constexpr auto kNamedMemberColumns = [](auto& column, auto& club, auto& member) {
  kMemberColumns(column, club, member);
  column("name", member.name);
};

constexpr auto kLineColumns = [](auto& column, auto& club, auto& line, auto& key) {
  column("club", club);
  column("line", line.line);
  column("player", line.player);
  column("text", line.text);
  column("said_at", line.at);
  column("news", line.news);
  column("key", key);
};

const RowLayout<kClubColumns, ClubRecord> kClubs{"clubs", "WHERE id = ?"};
const RowLayout<kMemberColumns, ClubId, Member> kMemberRows{"club_members", ""};
const RowLayout<kNamedMemberColumns, ClubId, Member> kOneMember{"named_members", "WHERE club = ? AND player = ?"};
const RowLayout<kNamedMemberColumns, ClubId, Member> kMembers{
    "named_members", "WHERE club = ? AND role IN ('member', 'organiser') ORDER BY id"};
const RowLayout<kLineColumns, ClubId, proto::ClubLine, OptionalKey> kLines{"club_chat", "WHERE club = ? ORDER BY line"};

}  // namespace

std::optional<ClubId> ClubRepository::find_club(clubs::ClubCode code) {
  Query row = tick_.read().query("SELECT club FROM club_codes WHERE code = ?", code);
  return row.next() ? row.maybe_id<ClubId>() : std::nullopt;
}

std::optional<ClubRecord> ClubRepository::load_club(ClubId club) {
  ClubRecord record;
  Query row = kClubs.find(tick_.read(), club);
  return kClubs.read(row, record) ? std::optional{std::move(record)} : std::nullopt;
}

void ClubRepository::save_club(const ClubRecord& club) {
  Database& database = tick_.write();
  kClubs.write(database, club);
  database.run("INSERT OR IGNORE INTO club_codes VALUES (?, ?)", club.code, club.id);
}

void ClubRepository::delete_club(ClubId club) {
  for (const char* const sql : {"DELETE FROM clubs WHERE id = ?", "DELETE FROM club_codes WHERE club = ?",
                                "DELETE FROM club_members WHERE club = ?", "DELETE FROM club_chat WHERE club = ?",
                                "DELETE FROM events WHERE club = ?", "DELETE FROM entrants WHERE club = ?",
                                "DELETE FROM club_games WHERE club = ? AND reason IS NULL",
                                "DELETE FROM club_games WHERE club = ? AND reason IS NOT NULL"}) {
    tick_.write().run(sql, club);
  }
}

std::vector<Member> ClubRepository::members(ClubId club) {
  std::vector<Member> members;
  Query rows = kMembers.find(tick_.read(), club);
  for (Member member; kMembers.read(rows, club, member);) members.push_back(member);
  return members;
}

std::optional<Member> ClubRepository::find_member(ClubId club, PlayerId player) {
  Member member;
  Query row = kOneMember.find(tick_.read(), club, player);
  return kOneMember.read(row, club, member) ? std::optional{std::move(member)} : std::nullopt;
}

void ClubRepository::save_member(ClubId club, const Member& member) { kMemberRows.write(tick_.write(), club, member); }

std::vector<ClubId> ClubRepository::clubs_of(PlayerId player) {
  return all_ids<ClubId>(tick_.read().query(
      "SELECT club FROM club_members WHERE player = ? AND role IN ('member', 'organiser') ORDER BY id", player));
}

std::vector<ClubId> ClubRepository::clubs_ever_of(PlayerId player) {
  return all_ids<ClubId>(tick_.read().query("SELECT club FROM club_members WHERE player = ?", player));
}

std::size_t ClubRepository::count_entries(PlayerId player, std::size_t most) {
  return static_cast<std::size_t>(tick_.read().integer(R"sql(
      SELECT count(*) FROM (SELECT 1 FROM club_members AS m LEFT JOIN entrants AS e ON e.club = m.club AND owner = m.player
                            WHERE m.player = ? LIMIT ?))sql",
                                                       player, static_cast<std::int64_t>(most)));
}

void ClubRepository::delete_member(ClubId club, PlayerId player) {
  Database& database = tick_.write();
  database.run("DELETE FROM club_members WHERE club = ? AND player = ?", club, player);
  database.run("DELETE FROM club_chat WHERE club = ? AND player = ?", club, player);
}

std::vector<proto::ClubLine> ClubRepository::chat(ClubId club) {
  std::vector<proto::ClubLine> lines;
  OptionalKey key;
  Query rows = kLines.find(tick_.read(), club);
  for (proto::ClubLine line; kLines.read(rows, club, line, key);) {
    line.name = name_in(club, line.player).value_or("Guest");
    lines.push_back(line);
  }
  return lines;
}

std::optional<std::int64_t> ClubRepository::add_line(ClubId club, const proto::ClubLine& line, const OptionalKey& key) {
  if (key && tick_.read().integer("SELECT 1 FROM club_chat WHERE club = ? AND key = ?", club, *key) != 0) return {};
  Database& database = tick_.write();
  // Counted apart from the lines, so that the number of one that was deleted is not used again.
  database.run("UPDATE clubs SET last_line = last_line + 1 WHERE id = ?", club);
  proto::ClubLine numbered = line;
  numbered.line = database.integer("SELECT last_line FROM clubs WHERE id = ?", club);
  kLines.write(database, club, numbered, key);
  database.run("DELETE FROM club_chat WHERE club = ? AND line <= ?", club,
               numbered.line - std::int64_t{proto::kChatLinesKept});
  return numbered.line;
}

void ClubRepository::delete_line(ClubId club, std::int64_t line) {
  tick_.write().run("DELETE FROM club_chat WHERE club = ? AND line = ?", club, line);
}

void ClubRepository::move_lines(ClubId club, PlayerId from, PlayerId to) {
  tick_.write().run("UPDATE club_chat SET player = ? WHERE club = ? AND player = ?", to, club, from);
}

std::optional<std::string> ClubRepository::name_in(ClubId club, std::string_view player) {
  Query row = tick_.read().query("SELECT name FROM named_members WHERE club = ? AND player = ?", club, player);
  return row.next() ? std::optional{std::string{row.bytes()}} : std::nullopt;
}

}  // namespace kono::db
