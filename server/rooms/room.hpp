// A match and the people at it: who is online, what each is told, and what has to be stored.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <vector>

#include "server/rooms/match.hpp"
#include "server/rooms/outbox.hpp"
#include "server/rooms/visitor.hpp"

namespace kono::rooms {

inline constexpr int kMaxSpectators = 2000;
/// How long an opponent must have been away before the game can be claimed.
inline constexpr std::chrono::minutes kAbsenceWithClocks{1};
inline constexpr std::chrono::days kAbsenceWithoutClocks{3};
/// How often `Room::renew_presence` must be called.
inline constexpr std::chrono::hours kPresenceInterval{1};

/// What every room is given, and where it leaves its effects.
struct Surroundings {
  Entropy& entropy;
  Bots& bots;
  Uptime now;
  Batch batch;
  Outbox outbox;
  std::chrono::sys_time<Millis> wall;
};

class Room {
 public:
  Room(RoomRecord record, Surroundings& around);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;

  [[nodiscard]] const RoomRecord& record() const { return match_.record(); }
  [[nodiscard]] std::span<Visitor* const> audience() const { return audience_; }
  [[nodiscard]] proto::RoomSummary summary() const;
  [[nodiscard]] bool clock_runs() const { return match_.flag_falls_at().has_value(); }

  // Coming and going. `enter` and `exit` are silent, so that rejoining shows no flicker; `greet` and `announce` speak.

  /// Decides what a request to join is given, and fills a seat if that is what it asks.
  [[nodiscard]] Answer<Pass> admit(const proto::Join& request, std::optional<Side> preferred = {});
  void seat_bot(Side side, BotLevel level);
  void enter(Visitor& visitor, Pass pass);
  void exit(Visitor& visitor);
  void greet(const Visitor& visitor, const proto::RequestId& id);
  void announce();

  /// A request that takes a seat: a move, an offer, an answer to one, a resignation or a claim.
  [[nodiscard]] Answer<> act(Side side, const proto::Request& request);
  void act_for_bot(const proto::Request& request);
  void say(const Visitor& visitor, const proto::Say& request);
  [[nodiscard]] Answer<proto::SeatLink> reseat_opponent(Side side, const LinkBase& links);

  [[nodiscard]] std::optional<Uptime> deadline() const;
  /// Does what is due. Afterwards the deadline, if any, is in the future.
  void wake();
  void renew_presence();
  void broadcast_state();

  // The end of a turn of the event loop.

  /// Whether the turn changed the record at all, and whether by more than plies and chat.
  [[nodiscard]] bool changed() const { return turn_.changed; }
  [[nodiscard]] bool needs_saving() const { return turn_.needs_saving; }
  [[nodiscard]] bool presence_changed() const { return turn_.presence_changed; }
  /// Goes back to what is stored, after a commit has failed.
  void reload(RoomRecord record);
  void end_turn() { turn_ = {}; }

 private:
  /// The part of the state that changes with people and time rather than with the record.
  struct Presence {
    BySide<bool> online;
    BySide<bool> has_left;
    friend bool operator==(const Presence&, const Presence&) = default;
  };

  [[nodiscard]] Presence presence() const;
  [[nodiscard]] bool is_online(Side side) const { return connections_[side] > 0 || match_.bot(side); }
  [[nodiscard]] int spectators() const;
  [[nodiscard]] std::optional<Uptime> counts_as_left_at(Side side) const;
  [[nodiscard]] proto::Players players() const;
  [[nodiscard]] proto::State state() const;
  [[nodiscard]] std::string invite(const LinkBase& links) const;

  void publish(Change change);
  void save();
  void find_seats();
  void send_joined(const Visitor& visitor, const proto::RequestId& id);
  void start_rematch();
  [[nodiscard]] std::optional<Side> bot_side() const;
  void prompt_bot();
  void consult_bot();

  Match match_;
  Surroundings& around_;
  std::vector<Visitor*> audience_;
  BySide<int> connections_;
  BySide<Uptime> left_at_;  ///< When a side's last connection went, or else when the room was loaded.

  // What the audience was last told.
  proto::Rev shown_rev_ = 0;
  Presence shown_presence_;
  int shown_spectators_ = 0;

  std::optional<Uptime> recount_at_;
  std::optional<Uptime> bot_acts_at_;
  bool bot_is_thinking_ = false;

  struct {
    bool changed = false;
    bool needs_saving = false;
    bool presence_changed = false;
  } turn_;
};

}  // namespace kono::rooms
