// What the server sends over the WebSocket. Each message lists its fields, as fields.hpp explains.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "proto/clubs.hpp"
#include "proto/error.hpp"
#include "proto/players.hpp"
#include "proto/vocabulary.hpp"

namespace kono::proto {

struct ChatLine {
  static constexpr std::string_view kType = "chat";
  std::string name;
  Role side = Role::spectator;
  std::string text;
  std::int64_t line = 0;     ///< Its number in its room, from 1.
  std::optional<Millis> at;  ///< Since 1970.
  std::optional<News> news;

  static void fields(auto& io, auto& self) {
    io.field("name", self.name).field("side", self.side).field("text", self.text);
    io.extra("line", self.line).extra("at", self.at).extra("news", self.news);
  }
  friend bool operator==(const ChatLine&, const ChatLine&) = default;
};

struct Joined {
  static constexpr std::string_view kType = "joined";
  int protocol = kProtocol;
  std::string room;
  std::string invite;
  Reach reach = Reach::this_machine;
  Role side = Role::spectator;
  std::optional<std::string> token;
  Position start;
  Terms terms;
  std::vector<Move> moves;
  std::vector<ChatLine> chat;
  bool is_public = false;
  std::optional<std::string> club_id;  ///< Of the club whose game it is.
  bool in_event = false;               ///< There is then no takeback, rematch or hint.
  std::optional<std::string> invited;  ///< The name of whoever the free seat is kept for.
  bool chat_off = false;

  static void fields(auto& io, auto& self) {
    io.field("protocol", self.protocol)
        .field("room", self.room)
        .field("invite", self.invite)
        .field("reach", self.reach);
    io.field("side", self.side).extra("token", self.token).field("start", self.start);
    io.extra("variant", self.terms.variant);
    Terms::shown_but_variant(io, self.terms);
    io.field("moves", self.moves)
        .field("chat", self.chat)
        .extra("public", self.is_public)
        .extra("chat_off", self.chat_off);
    io.extra("club_id", self.club_id).extra("in_event", self.in_event).extra("invited", self.invited);
  }
};

/// The clocks as of sending.
struct ClockReading {
  BySide<Millis> left;
  std::optional<Side> running;

  static void fields(auto& io, auto& self) {
    io.field("black_ms", self.left.black).field("white_ms", self.left.white).field("running", self.running);
  }
  friend bool operator==(const ClockReading&, const ClockReading&) = default;
};

using Claims = BySide<std::vector<ClaimKind>>;

struct State {
  static constexpr std::string_view kType = "state";
  std::string room;
  std::string game;
  Rev rev = 0;
  Status status = Status::waiting;
  Variant variant = Variant::standard;
  Position position;
  int ply = 0;
  std::optional<Move> last;
  MoveList legal;  ///< Never a pass: the server plays those.
  Players players;
  int spectators = 0;
  std::optional<ClockReading> clock;
  std::optional<Offer> offer;
  std::optional<Result> result;
  MoveList risky;
  Claims claims;
  std::optional<BySide<double>> score;    ///< In whole and half points.
  std::optional<Millis> move_left;        ///< In a slow game, until the deadline of the side to move.
  bool no_progress = false;               ///< Why a draw can be claimed, if that is why.
  std::optional<Millis> first_move_left;  ///< Until the game is aborted, if a first move must be made in time.
  std::optional<Abort> abort;

  static void fields(auto& io, auto& self) {
    io.field("room", self.room).field("game", self.game).field("rev", self.rev).field("status", self.status);
    io.field("variant", self.variant).field("position", self.position).field("ply", self.ply).field("last", self.last);
    io.field("legal", self.legal).field("players", self.players).field("spectators", self.spectators);
    io.field("clock", self.clock).field("offer", self.offer).field("result", self.result);
    io.extra("risky", self.risky).extra("claims", self.claims).extra("score", self.score);
    io.extra("move_left_ms", self.move_left).extra("no_progress", self.no_progress);
    io.extra("first_move_ms", self.first_move_left).extra("abort", self.abort);
  }
};

/// A room as seen from outside.
struct RoomSummary {
  std::string room;
  Status status = Status::waiting;
  Terms terms;
  Players players;
  std::optional<Side> turn;
  std::optional<Position> start;  ///< Unless it is the usual one.

  static void fields(auto& io, auto& self) {
    Terms::shown(io.field("room", self.room).field("status", self.status), self.terms);
    io.field("players", self.players).field("turn", self.turn).extra("start", self.start);
  }
};

struct Rooms {
  static constexpr std::string_view kType = "rooms";
  std::vector<RoomSummary> rooms;

  static void fields(auto& io, auto& self) { io.field("rooms", self.rooms); }
};

struct SeatLink {
  static constexpr std::string_view kType = "seat_link";
  Side side = Side::black;
  std::string link;

  static void fields(auto& io, auto& self) { io.field("side", self.side).field("link", self.link); }
};

struct Left {
  static constexpr std::string_view kType = "left";
};

struct Pong {
  static constexpr std::string_view kType = "pong";
};

/// Acknowledges a request that has an `id` and no answer of its own.
struct Ok {
  static constexpr std::string_view kType = "ok";
};

/// The host has deleted a line of the room's chat.
struct ChatDeleted {
  static constexpr std::string_view kType = "chat_deleted";
  std::int64_t line = 0;

  static void fields(auto& io, auto& self) { io.field("line", self.line); }
};

/// Whoever said these lines of the room's chat has a new name.
struct ChatRenamed {
  static constexpr std::string_view kType = "chat_renamed";
  std::string name;
  std::vector<std::int64_t> lines;

  static void fields(auto& io, auto& self) { io.field("name", self.name).field("lines", self.lines); }
};

/// The host has deleted a room with its games. It goes to everyone in the room, and to its players anywhere.
struct RoomClosed {
  static constexpr std::string_view kType = "room_closed";
  std::string room;

  static void fields(auto& io, auto& self) { io.field("room", self.room); }
};

using Message = std::variant<State, Joined, ChatLine, Rooms, SeatLink, Left, Pong, Error, Ok, Me, Link, GameUpdate,
                             Notifications, Club, ClubBoards, ClubLine, Paired, ClubGone, ChatDeleted, RoomClosed,
                             ChatRenamed, NoticeTested, PlaceClaimed>;

}  // namespace kono::proto
