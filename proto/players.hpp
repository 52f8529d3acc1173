// The requests, messages and HTTP bodies about players, their devices, their games and their notifications.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/enum.hpp"
#include "common/expected.hpp"
#include "proto/vocabulary.hpp"

namespace kono::proto {

/// Says which device a connection is. A key that the server does not know is a new player.
struct Hello {
  static constexpr std::string_view kType = "hello";
  std::string key;
  std::string name;    ///< Names a new player, and is otherwise ignored.
  std::string device;  ///< Such as "Firefox on Android", for the player's list of devices.

  static void fields(auto& io, auto& self) {
    io.field("key", self.key).extra("name", self.name).extra("device", self.device);
  }
  [[nodiscard]] Expected<void> vet();
};

struct Rename {
  static constexpr std::string_view kType = "rename";
  std::string name;

  static void fields(auto& io, auto& self) { io.field("name", self.name); }
  [[nodiscard]] Expected<void> vet();
};

struct SignOut {
  static constexpr std::string_view kType = "sign_out";
  std::string device;  ///< Its ID.

  static void fields(auto& io, auto& self) { io.field("device", self.device); }
};

/// Answers `hello` and `rename`, and comes again whenever the player or their name changes.
struct Me {
  static constexpr std::string_view kType = "me";
  std::string player;
  std::string name;    ///< Empty until the player has given one.
  std::string device;  ///< The ID of this device.

  static void fields(auto& io, auto& self) {
    io.field("player", self.player).field("name", self.name).field("device", self.device);
  }
};

// Linking. The device whose player stays sends `link_start`, the other sends `link_open`, and both `link_answer`.

struct LinkStart {
  static constexpr std::string_view kType = "link_start";
};

struct LinkOpen {
  static constexpr std::string_view kType = "link_open";
  std::string code;

  static void fields(auto& io, auto& self) { io.field("code", self.code); }
};

struct LinkAnswer {
  static constexpr std::string_view kType = "link_answer";
  bool accept = false;  ///< False also withdraws a link that nobody has opened.

  static void fields(auto& io, auto& self) { io.field("accept", self.accept); }
};

KONO_ENUM(LinkStage,
          open,       ///< Waits for another device.
          asking,     ///< Waits for this device's answer.
          confirmed,  ///< Waits for the other's.
          done,
          ended  ///< Refused, expired or replaced.
);

/// Goes to both devices at each step, and follows `me` while a link is under way.
struct Link {
  static constexpr std::string_view kType = "link";
  LinkStage stage = LinkStage::open;
  std::string code;  ///< With `link`, only while it is open.
  std::string link;
  Millis expires_in{};
  bool started_here = false;  ///< This device's player is the one that stays.
  std::string other_name;     ///< With `other_device`, once it has been opened.
  std::string other_device;
  bool from_host = false;  ///< The host made it, to give a player their games back.

  static void fields(auto& io, auto& self) {
    io.field("stage", self.stage).extra("code", self.code).extra("link", self.link);
    io.field("expires_in_ms", self.expires_in).field("started_here", self.started_here);
    io.extra("other_name", self.other_name).extra("other_device", self.other_device).extra("from_host", self.from_host);
  }
};

/// Gives a seat that has no player to this one.
struct Adopt {
  static constexpr std::string_view kType = "adopt";
  std::string room;
  std::string token;
  bool both = false;  ///< Also if this player has the other seat, which makes it a game for two at one device.

  static void fields(auto& io, auto& self) {
    io.field("room", self.room).field("token", self.token).extra("both", self.both);
  }
};

/// Someone in a seat. Without `player`, they are a bot or have never said `hello`.
struct Person {
  std::string name;
  std::optional<std::string> player;
  std::optional<BotLevel> bot;

  static void fields(auto& io, auto& self) {
    io.field("name", self.name).field("player", self.player).extra("bot", self.bot);
  }
  friend bool operator==(const Person&, const Person&) = default;
};

/// A game as one of its players sees it in a list. One that is over and has no opponent was a cancelled invite, and one
/// that is over and a `challenge` was declined or withdrawn: lists leave both out.
struct GameEntry {
  std::string id;
  std::string room;
  Side side = Side::black;
  std::optional<Person> opponent;
  Status status = Status::waiting;
  bool my_turn = false;
  std::optional<Result> result;
  Millis started_at{};  ///< Since 1970.
  Terms terms;
  bool waits = false;  ///< Another person waits for this player: their turn, an offer to them, or a challenge to them.
  std::optional<Millis> ended_at;
  std::optional<Abort> abort;
  bool both = false;  ///< This player has both seats.
  std::optional<std::string> club_id;

  // The rest is given until the game is over and no rematch is on offer.
  std::optional<OfferKind> offer;   ///< From the opponent.
  bool challenge = false;           ///< The free seat is kept for this player.
  std::optional<Person> invited;    ///< Whom the free seat is kept for, if that is someone else.
  std::optional<Millis> move_left;  ///< Until the side to move loses on time.

  static void fields(auto& io, auto& self) {
    io.field("id", self.id).field("room", self.room).field("side", self.side).field("opponent", self.opponent);
    io.field("status", self.status).field("my_turn", self.my_turn).field("result", self.result);
    Terms::shown(io.field("started_at", self.started_at).field("waits", self.waits), self.terms);
    io.extra("ended_at", self.ended_at)
        .extra("abort", self.abort)
        .extra("both", self.both)
        .extra("club_id", self.club_id);
    io.extra("offer", self.offer).extra("challenge", self.challenge).extra("invited", self.invited);
    io.extra("move_left_ms", self.move_left);
  }
  friend bool operator==(const GameEntry&, const GameEntry&) = default;
};

struct GameUpdate {
  static constexpr std::string_view kType = "game_update";
  GameEntry game;

  static void fields(auto& io, auto& self) { io.field("game", self.game); }
};

struct GamePage {
  std::vector<GameEntry> games;
  std::optional<std::string> next;

  static void fields(auto& io, auto& self) { io.field("games", self.games).field("next", self.next); }
};

struct Score {
  Person opponent;
  int wins = 0;
  int draws = 0;
  int losses = 0;

  static void fields(auto& io, auto& self) {
    io.field("opponent", self.opponent).field("wins", self.wins).field("draws", self.draws);
    io.field("losses", self.losses);
  }
};

struct Scores {
  std::vector<Score> scores;  ///< Whoever was played most comes first.

  static void fields(auto& io, auto& self) { io.field("scores", self.scores); }
};

struct DeviceInfo {
  std::string id;
  std::string label;
  Millis added_at{};  ///< Since 1970.
  bool online = false;

  static void fields(auto& io, auto& self) {
    io.field("id", self.id).field("label", self.label).field("added_at", self.added_at).field("online", self.online);
  }
};

struct Devices {
  std::vector<DeviceInfo> devices;

  static void fields(auto& io, auto& self) { io.field("devices", self.devices); }
};

/// What the page's cookie holds.
struct SavedKey {
  std::optional<std::string> key;

  static void fields(auto& io, auto& self) { io.field("key", self.key); }
};

// Notifications. Each belongs to the device that asked for it.

/// As a browser's PushSubscription gives them, the keys in base64url.
struct PushSubscription {
  std::string endpoint;
  std::string p256dh;
  std::string auth;

  static void fields(auto& io, auto& self) {
    io.field("endpoint", self.endpoint).field("p256dh", self.p256dh).field("auth", self.auth);
  }
};

KONO_ENUM(NotifyAction, status, add_push, add_ntfy, remove_push, remove_ntfy, test);

struct Notify {
  static constexpr std::string_view kType = "notify";
  NotifyAction action = NotifyAction::status;
  std::optional<PushSubscription> push;  ///< For `add_push`.
  std::string language;                  ///< Of the notices: `ko`, or else English.
  std::optional<std::string> endpoint;   ///< With this, `remove_push` leaves any other subscription alone.

  static void fields(auto& io, auto& self) {
    io.field("action", self.action)
        .extra("push", self.push)
        .extra("language", self.language)
        .extra("endpoint", self.endpoint);
  }
};

KONO_ENUM(Channel, push, ntfy);

/// What became of a test, on each of the device's channels.
struct NoticeTested {
  static constexpr std::string_view kType = "notice_tested";
  Channel channel = Channel::push;
  bool accepted = false;
  int status = 0;  ///< Of the service's answer. 0 if there was none.

  static void fields(auto& io, auto& self) {
    io.field("channel", self.channel).field("accepted", self.accepted).extra("status", self.status);
  }
};

/// Answers every `notify`.
struct Notifications {
  static constexpr std::string_view kType = "notifications";
  bool push = false;
  std::optional<std::string> ntfy;  ///< The URL of the topic.

  static void fields(auto& io, auto& self) { io.field("push", self.push).field("ntfy", self.ntfy); }
};

}  // namespace kono::proto
