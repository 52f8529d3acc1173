// The bodies of the routes under /api/host/. No client but the host's page needs them, so codec.hpp leaves them out.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "proto/clubs.hpp"

namespace kono::proto {

struct HostStatus {
  std::string version;
  std::string base_url;
  Reach reach = Reach::this_machine;
  std::int64_t used_bytes = 0;  ///< By the whole data folder.
  std::int64_t database_bytes = 0;
  std::int64_t free_bytes = 0;
  int connections = 0;
  bool has_clubs = false;

  static void fields(auto& io, auto& self) {
    io.field("version", self.version).field("base_url", self.base_url).field("reach", self.reach);
    io.field("used_bytes", self.used_bytes).field("database_bytes", self.database_bytes);
    io.field("free_bytes", self.free_bytes).field("connections", self.connections).field("has_clubs", self.has_clubs);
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
  Millis started_at{};  ///< Since 1970, as are the other times here.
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

/// One step of deleting all before a date.
struct HostPurge {
  int games = 0;  ///< How many this step deleted.
  std::optional<std::string> next;

  static void fields(auto& io, auto& self) { io.field("games", self.games).field("next", self.next); }
};

}  // namespace kono::proto
