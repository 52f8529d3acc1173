// The bodies of the routes under /api/host/. No client but the host's page needs them, so codec.hpp leaves them out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "proto/clubs.hpp"

namespace kono::proto {

/// Something that went wrong the last time that it was tried.
struct HostFailure {
  Millis at{};  ///< Since 1970, as are the other times here.
  std::string why;

  static void fields(auto& io, auto& self) { io.field("at", self.at).field("why", self.why); }
};

/// Of the automatic ones.
struct HostBackups {
  int days = 0;  ///< For which they are kept. 0 if none are taken.
  int count = 0;
  std::optional<Millis> last_at;
  std::optional<HostFailure> failure;

  static void fields(auto& io, auto& self) {
    io.field("days", self.days)
        .field("count", self.count)
        .field("last_at", self.last_at)
        .field("failure", self.failure);
  }
};

struct HostStatus {
  std::string version;
  std::string base_url;
  Reach reach = Reach::this_machine;
  std::int64_t used_bytes = 0;  ///< By the whole data folder.
  std::int64_t database_bytes = 0;
  std::int64_t free_bytes = 0;
  int connections = 0;
  bool has_clubs = false;
  bool address_lasts = false;  ///< It was given as `--public-url`, and is no passing tunnel's.
  bool disk_full = false;      ///< New rooms and chat are refused.
  bool notices = false;
  std::optional<HostFailure> notice_failure;
  HostBackups backups;

  static void fields(auto& io, auto& self) {
    io.field("version", self.version).field("base_url", self.base_url).field("reach", self.reach);
    io.field("used_bytes", self.used_bytes).field("database_bytes", self.database_bytes);
    io.field("free_bytes", self.free_bytes).field("connections", self.connections).field("has_clubs", self.has_clubs);
    io.field("address_lasts", self.address_lasts).field("disk_full", self.disk_full).field("notices", self.notices);
    io.field("notice_failure", self.notice_failure).field("backups", self.backups);
  }
};

/// Newest first. A search looks at only so many rows for each page, so even an empty one may have a `next`.
template <class Item>
struct HostPage {
  std::vector<Item> items;
  std::optional<std::string> next;

  static void fields(auto& io, auto& self) { io.field("items", self.items).field("next", self.next); }
};

/// In the list of rooms, each one's present game.
struct HostGame {
  std::string id;
  std::string room;
  Millis started_at{};
  BySide<std::optional<Person>> players;
  std::optional<Result> result;

  static void fields(auto& io, auto& self) {
    io.field("id", self.id).field("room", self.room).field("started_at", self.started_at);
    io.field("players", self.players).field("result", self.result);
  }
};

struct HostPlayer {
  std::string id;
  std::string name;
  Millis created_at{};
  int devices = 0;
  bool online = false;

  static void fields(auto& io, auto& self) {
    io.field("id", self.id).field("name", self.name).field("created_at", self.created_at);
    io.field("devices", self.devices).field("online", self.online);
  }
};

struct HostClub {
  std::string id;
  std::string code;
  std::string name;
  Millis created_at{};
  int members = 0;
  std::vector<ClubMember> organisers;

  static void fields(auto& io, auto& self) {
    io.field("id", self.id).field("code", self.code).field("name", self.name).field("created_at", self.created_at);
    io.field("members", self.members).field("organisers", self.organisers);
  }
};

struct HostMembers {
  std::vector<ClubMember> members;

  static void fields(auto& io, auto& self) { io.field("members", self.members); }
};

struct HostLine {
  std::int64_t line = 0;
  std::string name;
  std::string text;

  static void fields(auto& io, auto& self) {
    io.field("line", self.line).field("name", self.name).field("text", self.text);
  }
};

/// Of a room or a club, oldest first.
struct HostChat {
  std::vector<HostLine> lines;

  static void fields(auto& io, auto& self) { io.field("lines", self.lines); }
};

struct HostRename {
  std::string name;

  static void fields(auto& io, auto& self) { io.field("name", self.name); }
};

/// Makes whoever opens it a device of the player.
struct HostLink {
  std::string link;

  static void fields(auto& io, auto& self) { io.field("link", self.link); }
};

/// What went with a club, and what stayed.
struct HostClubDeleted {
  int games = 0;
  int players = 0;
  int players_kept = 0;  ///< Members who have other games, chat or clubs.

  static void fields(auto& io, auto& self) {
    io.field("games", self.games).field("players", self.players).field("players_kept", self.players_kept);
  }
};

/// One step of deleting all before a date.
struct HostPurge {
  int games = 0;  ///< How many this step deleted.
  std::optional<std::string> next;

  static void fields(auto& io, auto& self) { io.field("games", self.games).field("next", self.next); }
};

}  // namespace kono::proto
