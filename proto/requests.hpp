// What a client may send over the WebSocket.
//
// Each request lists its fields, as fields.hpp explains. One with limits that its types do not express also has `vet`,
// which `decode_request` calls to clean its text and check them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "common/expected.hpp"
#include "proto/clubs.hpp"
#include "proto/players.hpp"
#include "proto/vocabulary.hpp"

namespace kono::proto {

struct Create {
  static constexpr std::string_view kType = "create";
  std::string name;
  SideChoice side = SideChoice::random;
  Terms terms;
  std::optional<std::string> position;
  bool is_public = false;
  std::optional<BotLevel> bot;
  std::optional<std::string> key;   ///< The client's secret. Repeating a request with it gives the same seat.
  std::optional<std::string> club;  ///< With `opponent`, a member's ID, this makes it a challenge.
  std::optional<std::string> opponent;

  static void fields(auto& io, auto& self) {
    Terms::fields(io.field("name", self.name).extra("side", self.side), self.terms);
    io.extra("position", self.position).extra("public", self.is_public).extra("bot", self.bot).extra("key", self.key);
    io.extra("club", self.club).extra("opponent", self.opponent);
  }
  [[nodiscard]] Expected<void> vet();
};

struct Join {
  static constexpr std::string_view kType = "join";
  std::string room;
  std::string name;
  std::optional<std::string> token;
  bool watch = false;
  std::optional<std::string> key;
  bool both = false;  ///< For two at one device: the player who has one seat asks for the other.

  static void fields(auto& io, auto& self) {
    io.field("room", self.room).extra("name", self.name).extra("token", self.token).extra("watch", self.watch);
    io.extra("key", self.key).extra("both", self.both);
  }
  [[nodiscard]] Expected<void> vet();
};

struct Play {
  static constexpr std::string_view kType = "move";
  Move move;
  std::optional<Rev> rev;
  std::optional<Millis> think;  ///< How long the player took, as the client measured it.

  static void fields(auto& io, auto& self) {
    io.field("move", self.move).extra("rev", self.rev).extra("think_ms", self.think);
  }
};

/// Its type on the wire is the name of its kind.
struct Propose {
  OfferKind kind = OfferKind::draw;
  std::optional<Rev> rev;
  std::optional<bool> accept;  ///< True only accepts, false only offers, and neither does whichever applies.
  bool standing = false;       ///< For a draw: the offer outlasts the moves of whoever made it.

  static void fields(auto& io, auto& self) {
    io.extra("rev", self.rev).extra("accept", self.accept).extra("standing", self.standing);
  }
};

struct Decline {
  static constexpr std::string_view kType = "decline";
  std::optional<Rev> rev;

  static void fields(auto& io, auto& self) { io.extra("rev", self.rev); }
};

struct Resign {
  static constexpr std::string_view kType = "resign";
  std::optional<Rev> rev;

  static void fields(auto& io, auto& self) { io.extra("rev", self.rev); }
};

struct Claim {
  static constexpr std::string_view kType = "claim";
  ClaimKind result = ClaimKind::draw;
  std::optional<Rev> rev;

  static void fields(auto& io, auto& self) { io.field("result", self.result).extra("rev", self.rev); }
};

struct Say {
  static constexpr std::string_view kType = "chat";
  std::string text;
  std::optional<std::string> key;  ///< Random. A line is said once, however often it is sent with the same key.

  static void fields(auto& io, auto& self) { io.field("text", self.text).extra("key", self.key); }
  [[nodiscard]] Expected<void> vet();
};

/// Asks for a new link to the opponent's seat.
struct Reseat {
  static constexpr std::string_view kType = "reseat";
};

/// The person in this seat has seen the state with this `rev`, and so needs no notice of it.
struct Seen {
  static constexpr std::string_view kType = "seen";
  Rev rev = 0;

  static void fields(auto& io, auto& self) { io.field("rev", self.rev); }
};

struct Leave {
  static constexpr std::string_view kType = "leave";
};

struct List {
  static constexpr std::string_view kType = "list";
  bool subscribe = false;

  static void fields(auto& io, auto& self) { io.extra("subscribe", self.subscribe); }
};

struct Ping {
  static constexpr std::string_view kType = "ping";
};

using Request =
    std::variant<Play, Create, Join, Propose, Decline, Resign, Claim, Say, Reseat, Leave, List, Ping, Hello, Rename,
                 SignOut, LinkStart, LinkOpen, LinkAnswer, Adopt, Notify, ClubCreate, ClubJoin, ClubLeave, ClubUnfollow,
                 ClubSay, ClubClaim, ClubManage, EventStart, EventEnd, EventDecide, Ready, DeclineChallenge, Seen>;

}  // namespace kono::proto
