// A match and its audience. It turns each change of either into what is stored, raised as an event, and sent.
#pragma once

#include <optional>

#include "server/rooms/audience.hpp"
#include "server/rooms/context.hpp"

namespace kono::rooms {

/// How often `Room::renew_presence` must be called.
inline constexpr std::chrono::hours kPresenceInterval{1};
inline constexpr std::chrono::days kInviteLifetime{7};

[[nodiscard]] Position draw_sharp_start(secrets::Entropy& entropy);

class Room {
 public:
  Room(RoomRecord record, Context& context);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room() { note_countdown(false); }

  [[nodiscard]] const Match& match() const { return match_; }
  [[nodiscard]] const RoomRecord& record() const { return match_.record(); }
  [[nodiscard]] const GameRecord& current() const { return record().current; }
  [[nodiscard]] const Audience& audience() const { return audience_; }
  [[nodiscard]] Audience& audience() { return audience_; }
  [[nodiscard]] chat::Channel channel() const { return {std::string{record().code.text()}, current().group}; }

  /// Fills the seats of a new room, or leaves them empty.
  void open(const BySide<Occupant>& occupants);
  /// Fills the free seat or gives a seat to someone else, which ends its tokens and the connections that hold it.
  /// Nobody is sent a state, so that the newcomer is never shown as offline.
  void seat(Side side, Occupant occupant);
  /// A guest's seat becomes a player's, with the games and the chat that it has had.
  void adopt(Side side, PlayerId player);
  /// The present game and its rematches no longer belong to a group.
  void leave_group();
  /// Shows the players as their rows now have them, after a rename, a merge or a removal.
  void refresh_players();

  // `enter` and `exit` send nothing either, so that a player who joins again is never shown as offline in between.
  void enter(Visitor& visitor, Identity identity);
  void exit(Visitor& visitor);
  /// This is for someone who has entered and been sent `joined`. The others get a state only if it has changed.
  void send_first_state(const Visitor& visitor);
  void send_state_if_changed();
  void send_state();
  void send(const proto::Message& message) {
    audience_.send(context_.core.outbox(), context_.core.outbox().encode(message));
  }
  [[nodiscard]] std::vector<proto::ChatLine> chat_history();
  [[nodiscard]] proto::Joined joined_for(const core::Session& session, const std::optional<Hold>& hold,
                                         std::vector<proto::ChatLine> chat);

  [[nodiscard]] Answer<> act(Side side, const SeatRequest& request);
  void act_for_bot(const BotAnswer& answer);
  /// Ends the game, or if it is over withdraws any offer of a rematch.
  void end(Result result, std::optional<proto::Abort> abort = {});
  void say(chat::Line line);

  /// Does whatever is due by now.
  void wake();
  void renew_presence();
  /// Writes the whole record with the present tick.
  void save();
  /// Deletes the room, which must be empty.
  void remove();

  // For the cache.

  /// This comes before any change. It has the room read again if the tick fails, and `end_tick` called either way.
  void touch();
  /// Sets the room's timer.
  void end_tick();
  /// It has been deleted, or could not be read again.
  [[nodiscard]] bool is_lost() const { return lost_; }
  /// Whether nothing more can happen in memory, as of `end_tick`.
  [[nodiscard]] bool is_idle() const { return audience_.visitors().empty() && !park_at_ && !bot_.is_busy(); }

 private:
  /// What the audience was last told.
  struct Shown {
    proto::Rev rev = 0;
    BySide<bool> connected;
    bool abandoned = false;

    friend bool operator==(const Shown&, const Shown&) = default;
  };

  [[nodiscard]] Uptime now() const { return context_.core.now(); }
  [[nodiscard]] db::Database& database() { return context_.core.database(); }
  [[nodiscard]] Shown to_show() const { return {record().rev, audience_.connected(), is_abandoned()}; }
  [[nodiscard]] Uptime mover_left_at() const;
  [[nodiscard]] std::optional<Uptime> abandoned_at() const;
  [[nodiscard]] bool is_abandoned() const;
  [[nodiscard]] std::optional<ParkedClock> clock_to_park() const;
  [[nodiscard]] core::Outbox::Payload encode_state();

  void carry_out(Change change, std::optional<Side> by = {});
  void store(Change change, std::optional<Side> by = {});
  void start_rematch();
  void reload();
  void note_countdown(bool counts_down);

  Match match_;
  Audience audience_;
  BotPlayer bot_;
  Context& context_;
  core::Timer timer_;

  Shown shown_;
  int shown_spectators_ = 0;
  std::optional<Uptime> recount_at_;
  std::optional<Uptime> park_at_;
  bool counts_down_ = false;  ///< As counted in the context.
  bool lost_ = false;

  // As last stored.
  proto::Rev stored_rev_;
  proto::Status stored_status_;

  struct {
    bool touched = false;
    bool changed = false;  ///< The record differs from what is committed.
    bool showed_presence = false;
  } tick_;
};

}  // namespace kono::rooms
