// The requests, messages and HTTP bodies about clubs and their events. A `club` field holds the club's secret code.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/enum.hpp"
#include "proto/players.hpp"

namespace kono::proto {

struct ClubCreate {
  static constexpr std::string_view kType = "club_create";
  std::string name;
  std::optional<std::string> key;  ///< Random. One club is made, however often this is sent with the same key.

  static void fields(auto& io, auto& self) { io.field("name", self.name).extra("key", self.key); }
  [[nodiscard]] Expected<void> vet();
};

/// Makes the player a member, and has the connection follow this club in place of any other.
struct ClubJoin {
  static constexpr std::string_view kType = "club_join";
  std::string club;
  bool watch = false;  ///< Follows it without becoming a member, as a projector does.
  bool anew = false;   ///< Joins even if this player's place has been given to another.

  static void fields(auto& io, auto& self) {
    io.field("club", self.club).extra("watch", self.watch).extra("anew", self.anew);
  }
};

/// Ends the membership.
struct ClubLeave {
  static constexpr std::string_view kType = "club_leave";
  std::string club;

  static void fields(auto& io, auto& self) { io.field("club", self.club); }
};

/// The connection stops following its club, and the player stays a member.
struct ClubUnfollow {
  static constexpr std::string_view kType = "club_unfollow";
};

struct ClubSay {
  static constexpr std::string_view kType = "club_chat";
  std::string club;
  std::string text;
  std::optional<std::string> key;  ///< As in `chat`.

  static void fields(auto& io, auto& self) {
    io.field("club", self.club).field("text", self.text).extra("key", self.key);
  }
  [[nodiscard]] Expected<void> vet();
};

/// A newcomer asks for the place of the member that they were. Without `player`, they withdraw that.
struct ClubClaim {
  static constexpr std::string_view kType = "club_claim";
  std::string club;
  std::optional<std::string> player;

  static void fields(auto& io, auto& self) { io.field("club", self.club).extra("player", self.player); }
};

KONO_ENUM(ClubAction,
          rename_member,  ///< Takes `player` and `name`. The name holds in this club only.
          remove_member,  ///< Takes `player`, as do the next three.
          make_organiser,
          confirm_claim,  ///< `player` is the newcomer.
          refuse_claim,
          delete_line,  ///< Takes `line`.
          chat_on, chat_off, replace_link, delete_club,
          rename_club  ///< Takes `name`.
);

/// What only an organiser can do to a club.
struct ClubManage {
  static constexpr std::string_view kType = "club_manage";
  std::string club;
  ClubAction action = ClubAction::chat_on;
  std::string player;
  std::string name;
  std::int64_t line = 0;

  static void fields(auto& io, auto& self) {
    io.field("club", self.club).field("action", self.action);
    io.extra("player", self.player).extra("name", self.name).extra("line", self.line);
  }
  [[nodiscard]] Expected<void> vet();
};

struct EventStart {
  static constexpr std::string_view kType = "event_start";
  std::string club;
  Terms terms;  ///< With `per_move`, it is a league.
  std::optional<std::string> name;
  std::optional<Millis> duration;

  /// A field that was passed over would give another event than was asked for.
  static constexpr bool kRefusesOtherFields = true;
  static void fields(auto& io, auto& self) {
    Terms::fields(io.field("club", self.club).extra("name", self.name).extra("duration_ms", self.duration), self.terms);
  }
  [[nodiscard]] Expected<void> vet();
};

struct EventEnd {
  static constexpr std::string_view kType = "event_end";
  std::string club;

  static void fields(auto& io, auto& self) { io.field("club", self.club); }
};

/// `abort` voids the game, so that the pair can meet again.
KONO_ENUM(Ruling, black, white, draw, abort);

/// An organiser ends a game of an event, or changes the line that a finished one has in the table.
struct EventDecide {
  static constexpr std::string_view kType = "event_decide";
  std::string club;
  std::string room;
  Ruling result = Ruling::abort;

  static void fields(auto& io, auto& self) {
    io.field("club", self.club).field("room", self.room).field("result", self.result);
  }
};

struct Ready {
  static constexpr std::string_view kType = "ready";
  std::string club;
  bool ready = false;

  static void fields(auto& io, auto& self) { io.field("club", self.club).field("ready", self.ready); }
};

/// Turns down a challenge. To accept one, `join` its room.
struct DeclineChallenge {
  static constexpr std::string_view kType = "decline_challenge";
  std::string room;

  static void fields(auto& io, auto& self) { io.field("room", self.room); }
};

struct ClubMember {
  std::string player;
  std::string name;
  bool online = false;  ///< Anywhere on this server.
  bool organiser = false;
  bool ready = false;
  std::optional<std::string> claims;  ///< The member whose place this one asks for.
  bool paused = false;                ///< In a league, they missed a first move and have not been ready since.

  static void fields(auto& io, auto& self) {
    io.field("player", self.player).field("name", self.name).field("online", self.online);
    io.extra("organiser", self.organiser)
        .extra("ready", self.ready)
        .extra("claims", self.claims)
        .extra("paused", self.paused);
  }
};

struct Standing {
  std::string player;
  std::string name;  ///< Also of someone who has left the club.
  double points = 0;
  int games = 0;
  double tie_break = 0;  ///< Sonneborn-Berger: the points of those beaten, and half the points of those drawn with.
  int wins = 0;          ///< The second tie-break.
  int rank = 0;          ///< From 1, and shared by those whom nothing separates.

  static void fields(auto& io, auto& self) {
    io.field("player", self.player).field("name", self.name).field("points", self.points).field("games", self.games);
    io.field("tie_break", self.tie_break).field("wins", self.wins).field("rank", self.rank);
  }
};

KONO_ENUM(EventStatus, running, over);

struct EventInfo {
  std::string id;
  EventStatus status = EventStatus::running;
  Millis started_at{};  ///< Since 1970.
  Terms terms;
  std::vector<Standing> standings;  ///< Best first.
  bool all_met = false;             ///< Every pair of members in the standings has a result.
  std::optional<std::string> name;
  std::optional<Millis> ends_in;

  static void fields(auto& io, auto& self) {
    io.field("id", self.id).field("status", self.status).field("started_at", self.started_at);
    Terms::fields(io, self.terms);
    io.field("standings", self.standings)
        .extra("all_met", self.all_met)
        .extra("name", self.name)
        .extra("ends_in_ms", self.ends_in);
  }
};

struct ClubLine {
  static constexpr std::string_view kType = "club_chat";
  std::string club;
  std::int64_t line = 0;
  std::string player;
  std::string name;
  std::string text;
  Millis at{};               ///< Since 1970.
  std::optional<News> news;  ///< The server says it, even with chat off, and clients word it.

  static void fields(auto& io, auto& self) {
    io.field("club", self.club).field("line", self.line).field("player", self.player).field("name", self.name);
    io.field("text", self.text).field("at", self.at).extra("news", self.news);
  }
};

struct Club {
  static constexpr std::string_view kType = "club";
  std::string club;
  std::string club_id;  ///< Never changes, and admits nobody.
  std::string name;
  std::string link;
  Reach reach = Reach::this_machine;
  std::vector<ClubMember> members;
  std::optional<EventInfo> event;  ///< The latest.
  bool chat_off = false;
  std::optional<std::vector<ClubLine>> chat;  ///< In the answer to a request, and after a line has been deleted.

  static void fields(auto& io, auto& self) {
    io.field("club", self.club).field("club_id", self.club_id).field("name", self.name).field("link", self.link);
    io.field("reach", self.reach).field("members", self.members).field("event", self.event);
    io.extra("chat_off", self.chat_off).extra("chat", self.chat);
  }
};

struct ClubBoard {
  std::string room;
  BySide<Person> players;
  Position position;
  std::optional<Move> last;
  bool in_event = false;

  static void fields(auto& io, auto& self) {
    io.field("room", self.room).field("players", self.players).field("position", self.position);
    io.field("last", self.last).extra("in_event", self.in_event);
  }
};

/// The club's games that are under way. It follows the answer to `club_join`, and comes again after changes.
struct ClubBoards {
  static constexpr std::string_view kType = "club_boards";
  std::string club;
  std::vector<ClubBoard> boards;

  static void fields(auto& io, auto& self) { io.field("club", self.club).field("boards", self.boards); }
};

struct Paired {
  static constexpr std::string_view kType = "paired";
  std::string club;
  std::string room;

  static void fields(auto& io, auto& self) { io.field("club", self.club).field("room", self.room); }
};

/// Goes to every connection of a club's organisers, whatever it follows, and follows `me` while the claim waits.
struct PlaceClaimed {
  static constexpr std::string_view kType = "place_claimed";
  std::string club;
  std::string player;  ///< The newcomer.
  std::string name;    ///< Of the member whose place they ask for.

  static void fields(auto& io, auto& self) {
    io.field("club", self.club).field("player", self.player).field("name", self.name);
  }
};

KONO_ENUM(ClubExit, left, removed, moved, deleted);

/// The player is no longer a member. It goes to all their connections.
struct ClubGone {
  static constexpr std::string_view kType = "club_gone";
  std::string club;
  std::string name;
  ClubExit why = ClubExit::left;

  static void fields(auto& io, auto& self) {
    io.field("club", self.club).field("name", self.name).field("why", self.why);
  }
};

struct ClubSummary {
  std::string club;
  std::string club_id;
  std::string name;
  int members = 0;
  std::vector<std::string> online;  ///< The names of a few other members who are.
  int games = 0;                    ///< Under way.
  bool event_running = false;

  static void fields(auto& io, auto& self) {
    io.field("club", self.club).field("club_id", self.club_id).field("name", self.name);
    io.field("members", self.members).field("online", self.online).field("games", self.games);
    io.field("event_running", self.event_running);
  }
};

struct MyClubs {
  std::vector<ClubSummary> clubs;

  static void fields(auto& io, auto& self) { io.field("clubs", self.clubs); }
};

/// A cell of the cross-table.
struct Meeting {
  std::string game;
  std::optional<std::string> room;  ///< Nothing once the host has deleted it, and the game with it.
  BySide<std::string> players;
  std::optional<Result> result;  ///< Nothing while it is under way.
  std::optional<Side> turn;      ///< With `move_left`, in a league's game that is under way.
  std::optional<Millis> move_left;

  static void fields(auto& io, auto& self) {
    io.field("game", self.game).field("room", self.room).field("players", self.players).field("result", self.result);
    io.extra("turn", self.turn).extra("move_left_ms", self.move_left);
  }
};

struct CrossTable {
  EventInfo event;
  std::vector<Meeting> meetings;

  static void fields(auto& io, auto& self) { io.field("event", self.event).field("meetings", self.meetings); }
};

struct PastEvent {
  std::string id;
  Millis started_at{};
  std::vector<std::string> winners;  ///< Their names.
  std::optional<std::string> name;

  static void fields(auto& io, auto& self) {
    io.field("id", self.id)
        .field("started_at", self.started_at)
        .field("winners", self.winners)
        .extra("name", self.name);
  }
};

struct PastGame {
  std::string id;
  Millis started_at{};
  BySide<Person> players;
  Result result;

  static void fields(auto& io, auto& self) {
    io.field("id", self.id).field("started_at", self.started_at).field("players", self.players);
    io.field("result", self.result);
  }
};

/// Latest first. Only the first page has events.
struct ClubPast {
  std::vector<PastEvent> events;
  std::vector<PastGame> games;
  std::optional<std::string> next;

  static void fields(auto& io, auto& self) {
    io.field("events", self.events).field("games", self.games).field("next", self.next);
  }
};

}  // namespace kono::proto
