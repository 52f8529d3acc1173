#include "server/chat/queries.hpp"

#include "proto/limits.hpp"
#include "server/db/row_layout.hpp"

namespace kono::chat {
namespace {

constexpr auto kLineColumns = [](auto& column, auto& line) {
  column("channel", line.channel);
  column("line", line.number);
  column("player", line.player);
  column("guest", line.guest);
  column("seat", line.seat);
  column("role", line.role);
  column("text", line.text);
  column("said_at", line.at);
  column("key", line.key);
  column("news", line.news);
  column("about", line.about);
};

const db::RowLayout<Line, kLineColumns> kLines{"chat"};

}  // namespace

std::vector<Line> read_lines(db::Database& database, std::string_view channel) {
  return kLines.all(database, "WHERE channel = ? AND text IS NOT NULL ORDER BY line", channel);
}

std::vector<LineId> lines_of(db::Database& database, PlayerId player, std::size_t limit) {
  std::vector<LineId> lines;
  for (db::Query row =
           database.query("SELECT channel, line FROM chat WHERE player = ? ORDER BY id DESC LIMIT ?", player, limit);
       row.next();) {
    lines.push_back({row.get<std::string>(), row.get<std::int64_t>()});
  }
  return lines;
}

bool has_line_with_key(db::Database& database, std::string_view channel, const secrets::Digest& key) {
  return database.exists("SELECT 1 FROM chat WHERE channel = ? AND key = ?", channel, key);
}

void add_line(db::Database& database, Line& line) {
  line.number = database.integer("SELECT max(line) FROM chat WHERE channel = ?", line.channel) + 1;
  kLines.write(database, line);
  database.write("DELETE FROM chat WHERE channel = ? AND line <= ? - ?", line.channel, line.number,
                 proto::kChatLinesKept);
}

bool blank_line(db::Database& database, const LineId& line) {
  return database.write(R"sql(
      UPDATE chat SET text = NULL, player = NULL, guest = NULL, seat = NULL, about = NULL
      WHERE channel = ? AND line = ? AND text IS NOT NULL)sql",
                        line.channel, line.number) > 0;
}

void delete_channel(db::Database& database, std::string_view channel) {
  database.write("DELETE FROM chat WHERE channel = ?", channel);
}

void give_seats_lines(db::Database& database, std::string_view channel, Side seat, PlayerId player) {
  database.write("UPDATE chat SET player = ?, guest = NULL, seat = NULL WHERE channel = ? AND seat = ?", player,
                 channel, seat);
}

void move_lines(db::Database& database, PlayerId from, PlayerId into) {
  database.write("UPDATE chat SET player = ?2 WHERE player = ?1", from, into);
  database.write("UPDATE chat SET about = ?2 WHERE about = ?1", from, into);
}

bool is_muted(db::Database& database, std::optional<GroupId> group) {
  return group && database.exists("SELECT 1 FROM muted_groups WHERE group_id = ?", group);
}

void set_muted(db::Database& database, GroupId group, bool muted) {
  database.write(muted ? "REPLACE INTO muted_groups VALUES (?)" : "DELETE FROM muted_groups WHERE group_id = ?", group);
}

}  // namespace kono::chat
