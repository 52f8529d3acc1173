// A match and its audience. It turns each change of either into what is stored, sent and reported.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "server/rooms/audience.hpp"
#include "server/rooms/context.hpp"

namespace kono::rooms {

/// How often `Room::renew_presence` must be called.
inline constexpr std::chrono::hours kPresenceInterval{1};

[[nodiscard]] Position draw_sharp_start(Entropy& entropy);

class Room {
 public:
  Room(RoomRecord record, Context& context);
  Room(const Room&) = delete;
  Room& operator=(const Room&) = delete;
  ~Room() { note_countdown(false); }

  [[nodiscard]] const Match& match() const { return match_; }
  [[nodiscard]] const RoomRecord& record() const { return match_.record(); }
  [[nodiscard]] const Audience& audience() const { return audience_; }
  [[nodiscard]] Audience& audience() { return audience_; }

  /// Filling the second seat starts the game. Nobody is told until `announce`.
  void fill_seat(Side side, Occupant occupant);
  /// Stores nothing, as a seat's name is read from its player.
  void rename(Side side, std::string name);
  /// The seat's own token stops working. Its name becomes the player's, or with no player "Guest".
  void set_owner(Side side, std::optional<PlayerId> player);
  /// With nobody, the game is aborted, or else anyone could take the seat.
  void set_invited(std::optional<PlayerId> player);
  void add_spare_token(Side side, const Digest& token);

  // `enter` and `exit` tell nobody, so that a player who joins again is never shown as offline in between.
  void enter(Visitor& visitor, Identity identity);
  void exit(Visitor& visitor);
  /// Sends the state to someone who has entered and been sent `joined`, and to the others if it has changed for them.
  void greet(const Visitor& visitor);
  /// Sends the state if it differs from what the audience was last told.
  void announce();
  void broadcast_state();

  [[nodiscard]] Answer<> act(Side side, const SeatRequest& request);
  /// Does nothing if the game is over.
  void end(Result result);
  void act_for_bot(const BotAnswer& answer);
  [[nodiscard]] Answer<> say(proto::ChatLine line, const std::optional<Digest>& key = {},
                             std::optional<PlayerId> player = {});

  /// Does whatever is due by now.
  void wake();
  void renew_presence();

  // For the cache. Everything above that changes the room also touches it.

  /// Makes sure that `end_tick` is called for the present tick.
  void touch();
  /// Has the whole record stored with the present tick.
  void save();
  /// Goes back to what is stored, after a commit has failed. False if that is nothing, or cannot be read.
  [[nodiscard]] bool reload();
  /// Sets the room's timer.
  void end_tick();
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
  [[nodiscard]] Shown to_show() const { return {record().rev, audience_.connected(), is_abandoned()}; }
  [[nodiscard]] Uptime mover_left_at() const;
  [[nodiscard]] std::optional<Uptime> abandoned_at() const;
  [[nodiscard]] bool is_abandoned() const;
  [[nodiscard]] core::Outbox::Payload encode_state();

  void publish(Change change);
  void note_progress();
  void start_rematch();
  void park_clock();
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

  // As last reported to listeners.
  proto::Rev reported_rev_;
  proto::Status reported_status_;

  struct {
    bool touched = false;
    bool changed = false;  ///< The record differs from what is stored.
    bool saved_whole = false;
    bool showed_presence = false;
  } tick_;
};

}  // namespace kono::rooms
