// A bot in a seat: when it acts, and what it asks of whoever thinks for it.
#pragma once

#include <optional>
#include <string>

#include "server/rooms/match.hpp"

namespace kono::rooms {

struct BotQuestion {
  RoomCode room;
  proto::Rev rev = 0;
  guard::Address opponent;  ///< Whose share of the thinking time it uses.
  BotLevel level = BotLevel::easy;
  Side side = Side::black;
  bool draw_offered = false;  ///< Whether it is asked about a draw, and not for a move.
  Game game;
};

struct BotAnswer {
  RoomCode room;
  BotLevel level = BotLevel::easy;  ///< The one that answered, which is lower than was asked if that one cannot play.
  SeatRequest request;
  bool offers_draw = false;  ///< After its move, since the game is level and jammed.
};

class Bots {
 public:
  virtual ~Bots() = default;

  /// Why a bot of this level cannot sit down now, if it cannot.
  [[nodiscard]] virtual std::optional<proto::Error> why_unavailable(BotLevel level, Variant variant) = 0;
  /// The answer comes later, through `Rooms::hear_bot`.
  virtual void ask(BotQuestion question) = 0;
};

/// Does nothing in a match between people.
class BotPlayer {
 public:
  [[nodiscard]] std::optional<Uptime> acts_at() const { return acts_at_; }
  [[nodiscard]] bool is_busy() const { return acts_at_ || thinking_; }

  /// Starts the pause that makes a bot seem to think, if the match holds something for it to answer.
  void schedule(const Match& match, core::Core& core);
  /// After the pause. Gives a request that needs no thought, or else asks `bots`.
  [[nodiscard]] std::optional<SeatRequest> act(const Match& match, Bots& bots, const guard::Address& opponent);
  void note_answer() { thinking_ = false; }

 private:
  /// Once it has weighed a draw on its own turn it must move, or offers could run down its clock.
  [[nodiscard]] bool must_move(const Match& match) const;

  std::optional<Uptime> acts_at_;
  std::optional<proto::Rev> weighed_draw_at_;
  bool thinking_ = false;
};

}  // namespace kono::rooms
