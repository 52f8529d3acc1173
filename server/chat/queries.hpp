// Lines of chat in the database.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "proto/vocabulary.hpp"
#include "server/players/queries.hpp"

namespace kono::chat {

using players::GroupId;
using players::PlayerId;

/// A room or a club.
struct Channel {
  std::string id;
  std::optional<GroupId> group;
};

struct Line {
  std::optional<PlayerId> player;
  std::optional<std::string> guest;  ///< The name of someone who is no player.
  std::optional<Side> seat;          ///< The guest's, by its side in the room's first game.
  proto::Role role = proto::Role::spectator;
  std::string text;
  std::optional<secrets::Digest> key;  ///< Of the key that it was sent with.
  std::optional<proto::News> news;
  std::optional<PlayerId> about;  ///< A second player whom the news names.

  // The chat fills these in.
  std::string channel;
  std::int64_t number = 0;
  std::optional<core::WallTime> at;
};

struct LineId {
  std::string channel;
  std::int64_t number = 0;
};

/// Oldest first.
[[nodiscard]] std::vector<Line> read_lines(db::Database& database, std::string_view channel);
/// Latest first.
[[nodiscard]] std::vector<LineId> lines_of(db::Database& database, PlayerId player, std::size_t limit);
[[nodiscard]] bool has_line_with_key(db::Database& database, std::string_view channel, const secrets::Digest& key);
/// Gives the line the next number of its channel, and drops the lines beyond those that are kept.
void add_line(db::Database& database, Line& line);
/// The row stays, empty, so that its number is not used again and a repeat with its key says nothing.
[[nodiscard]] bool blank_line(db::Database& database, const LineId& line);
void delete_channel(db::Database& database, std::string_view channel);
void give_seats_lines(db::Database& database, std::string_view channel, Side seat, PlayerId player);
void move_lines(db::Database& database, PlayerId from, PlayerId into);

[[nodiscard]] bool is_muted(db::Database& database, std::optional<GroupId> group);
void set_muted(db::Database& database, GroupId group, bool muted);

}  // namespace kono::chat
