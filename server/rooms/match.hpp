// What two seats may do at a board: moves, clocks, offers, claims and rematches. It knows nothing of connections.
#pragma once

#include <chrono>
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
  room,     ///< Anything else.
  rematch,  ///< Both sides want one: call `start_rematch`.
};

/// Whoever takes a seat.
struct Occupant {
  Entrant entrant;
  std::optional<Digest> token;
  std::optional<PlayerId> player;
};

class Match {
 public:
  /// Unless one was parked, the clocks stand until `release_clocks`.
  explicit Match(RoomRecord record);

  [[nodiscard]] const RoomRecord& record() const { return record_; }
  [[nodiscard]] const Game& game() const { return record_.current.game; }
  [[nodiscard]] proto::Status status() const { return record_.current.status(); }
  [[nodiscard]] std::optional<BotLevel> bot(Side side) const;
  [[nodiscard]] std::optional<Side> bot_side() const;
  [[nodiscard]] std::optional<Side> seat_of(const Digest& token) const;
  /// Turns the side that a seat had in the first game into the one that it has now, or the other way round.
  [[nodiscard]] Side across_rematches(Side side) const { return record_.rematches % 2 == 0 ? side : opponent(side); }

  /// Fills an empty seat. The second starts the game.
  void sit(Side side, Occupant occupant, WallTime today);
  [[nodiscard]] Seat& seat(Side side) { return record_.seats[side]; }
  void rename(Side side, std::string name) { record_.current.players[side]->name = std::move(name); }
  void set_owner(Side side, std::optional<PlayerId> player);
  void set_invited(std::optional<PlayerId> player) { record_.invited = player; }

  /// `abandoned` says whether the side to move has been away until `abandoned_at`.
  [[nodiscard]] Answer<Change> apply(Side side, const SeatRequest& request, Uptime now, bool abandoned);
  void start_rematch(GameId id, const Position& start, WallTime today);
  /// Ends an unfinished game, whatever its board.
  [[nodiscard]] Change finish(Result result, Uptime now);

  /// Plays the pass of a side that is stuck.
  [[nodiscard]] Change pass_if_stuck();
  [[nodiscard]] proto::Claims claims(bool abandoned) const;
  /// When the side to move, if it stays away, counts as having left the game. Nothing if it cannot.
  [[nodiscard]] std::optional<Uptime> abandoned_at(Uptime mover_left_at) const;

  void release_clocks(Uptime now);
  [[nodiscard]] bool clocks_released() const { return turn_began_.has_value(); }
  [[nodiscard]] std::optional<proto::ClockReading> read_clocks(Uptime now) const;
  /// Gives the side to move in a slow game its whole time. False in any other game.
  bool restart_deadline(Uptime now);
  /// Nothing while the clocks stand and there is no deadline.
  [[nodiscard]] std::optional<Uptime> flag_falls_at() const;
  [[nodiscard]] Change fall_flag();
  [[nodiscard]] bool clock_runs() const;
  /// Nothing while the clocks stand.
  [[nodiscard]] std::optional<ParkedClock> clock_to_park(Uptime mover_left_at) const;
  void note_parked(const ParkedClock& clock) { record_.parked = clock; }

 private:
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
