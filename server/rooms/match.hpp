// What two seats may do at a board: moves, clocks, offers, claims and rematches. It knows nothing of connections.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <variant>

#include "proto/requests.hpp"
#include "server/rooms/records.hpp"

namespace kono::rooms {

/// The most network lag that is forgiven on one move. A flag falls this long after its clock reads zero.
inline constexpr Millis kLagForgiven{1000};

/// The requests that only someone in a seat can make.
using SeatRequest = std::variant<proto::Play, proto::Propose, proto::Decline, proto::Resign, proto::Claim>;

/// What a request did, which decides what is stored and sent.
enum class Change : std::uint8_t {
  none,
  ply,      ///< A move was played and the game goes on.
  offer,    ///< An offer was made.
  room,     ///< Anything else.
  rematch,  ///< Both sides want one: call `start_rematch`.
};

/// How long the side to move has, if that is a fixed time and not a clock's.
[[nodiscard]] std::optional<Millis> time_for_turn(const RoomRecord& room);

class Match {
 public:
  /// Unless one was parked, the clocks stand until `release_clocks`.
  explicit Match(RoomRecord record);

  [[nodiscard]] const RoomRecord& record() const { return record_; }
  [[nodiscard]] const Game& game() const { return record_.current.game; }
  [[nodiscard]] proto::Status status() const { return record_.current.status; }
  [[nodiscard]] std::optional<BotLevel> bot(Side side) const;
  [[nodiscard]] std::optional<Side> bot_side() const;
  /// Turns the side that a seat had in the first game into the one that it has now, or the other way round.
  [[nodiscard]] Side across_rematches(Side side) const { return record_.rematches % 2 == 0 ? side : opponent(side); }

  /// Filling the second seat starts the game.
  void sit(Side side, Occupant occupant, WallTime today);
  [[nodiscard]] Seat& seat(Side side) { return record_.seats[side]; }
  [[nodiscard]] GameHeader& header() { return record_.current; }
  void note_activity(WallTime today, bool in_game);

  /// `abandoned` says whether the side to move has been away until `abandoned_at`.
  [[nodiscard]] Answer<Change> apply(Side side, const SeatRequest& request, Uptime now, bool abandoned);
  void start_rematch(GameId id, WallTime today, const std::function<Position()>& draw_sharp_start);
  /// Ends an unfinished game, whatever its board.
  [[nodiscard]] Change finish(Result result, Uptime now, std::optional<proto::Abort> abort = {});
  [[nodiscard]] Change withdraw_offer();

  /// Plays the pass of a side that is stuck.
  [[nodiscard]] Change pass_if_stuck();
  [[nodiscard]] proto::Claims claims(bool abandoned) const;
  /// When the side to move, if it stays away, counts as having left the game. Nothing if it cannot.
  [[nodiscard]] std::optional<Uptime> abandoned_at(Uptime mover_left_at) const;

  void release_clocks(Uptime now);
  [[nodiscard]] bool clocks_released() const { return turn_began_.has_value(); }
  [[nodiscard]] std::optional<proto::ClockReading> read_clocks(Uptime now) const;
  /// Gives the side to move its whole `time_for_turn`. True if the turn has a deadline, or the last one had.
  bool restart_deadline(Uptime now);
  /// Nothing while the clocks stand and there is no deadline.
  [[nodiscard]] std::optional<Uptime> flag_falls_at() const;
  /// Until the side to move runs out of time. Nothing whenever `flag_falls_at` is.
  [[nodiscard]] std::optional<Millis> time_left(Uptime now) const;
  [[nodiscard]] Change fall_flag();
  [[nodiscard]] bool clock_runs() const;
  /// Nothing while the clocks stand.
  [[nodiscard]] std::optional<ParkedClock> clock_to_park(std::int64_t run, Uptime mover_left_at) const;
  void park(const std::optional<ParkedClock>& clock) { record_.parked = clock; }

 private:
  [[nodiscard]] const proto::Terms& terms() const { return record_.current.terms; }
  [[nodiscard]] Answer<Change> apply(Side side, const proto::Play& request, Uptime now);
  [[nodiscard]] Answer<Change> apply(Side side, const proto::Propose& request, Uptime now);
  [[nodiscard]] Answer<Change> apply(Side side, const proto::Decline& request, Uptime now);
  [[nodiscard]] Answer<Change> apply(Side side, const proto::Resign& request, Uptime now);
  [[nodiscard]] Answer<Change> claim(Side side, const proto::Claim& request, Uptime now, bool opponent_has_left);

  [[nodiscard]] Answer<> check(bool status_fits, std::optional<proto::Rev> rev) const;
  [[nodiscard]] Change accept(proto::Offer offer, Uptime now);
  void take_back(int plies_left, Uptime now);
  [[nodiscard]] Change push(Move move);
  void charge(Uptime now, Millis forgiven = {});
  void advance_rev();

  RoomRecord record_;
  std::optional<Uptime> turn_began_;
};

}  // namespace kono::rooms
