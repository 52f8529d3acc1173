// What two seats may do at a board: moves, clocks, offers, claims and rematches. It knows nothing of connections.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

#include "proto/requests.hpp"
#include "server/rooms/records.hpp"

namespace kono::rooms {

/// The most network lag that is forgiven on one move. A flag falls this long after its clock reads zero.
inline constexpr Millis kLagForgiven{1000};

template <class T = void>
using Answer = Expected<T, proto::Error>;

/// What a request did, which decides what is stored and sent.
enum class Change : std::uint8_t {
  none,
  ply,      ///< A move was played and the game goes on.
  room,     ///< Anything else.
  rematch,  ///< Both sides want one: call `start_rematch`.
};

class Match {
 public:
  /// The clocks stand until `release_clocks`.
  explicit Match(RoomRecord record) : record_{std::move(record)} {}

  [[nodiscard]] const RoomRecord& record() const { return record_; }
  [[nodiscard]] const Game& game() const { return record_.current.game; }
  [[nodiscard]] proto::Status status() const { return record_.current.status(); }
  [[nodiscard]] std::optional<BotLevel> bot(Side side) const;
  [[nodiscard]] std::optional<Side> seat_of(const Digest& token) const;

  /// Fills an empty seat. The second starts the game.
  void sit(Side side, Entrant entrant, std::optional<Digest> token, WallTime today);
  [[nodiscard]] Seat& seat(Side side) { return record_.seats[side]; }
  void add_chat(ChatRecord line);

  [[nodiscard]] Answer<Change> apply(Side side, const proto::Play& request, Uptime now);
  [[nodiscard]] Answer<Change> apply(Side side, const proto::Propose& request, Uptime now);
  [[nodiscard]] Answer<Change> apply(Side side, const proto::Decline& request, Uptime now);
  [[nodiscard]] Answer<Change> apply(Side side, const proto::Resign& request, Uptime now);
  [[nodiscard]] Answer<Change> apply(Side side, const proto::Claim& request, Uptime now, bool opponent_has_left);
  void start_rematch(GameId id, WallTime today);

  /// Plays the pass of a side that is stuck.
  [[nodiscard]] Change pass_if_stuck();
  [[nodiscard]] proto::Claims claims(BySide<bool> has_left) const;

  void release_clocks(Uptime now);
  [[nodiscard]] bool clocks_released() const { return turn_began_.has_value(); }
  [[nodiscard]] std::optional<proto::ClockReading> read_clocks(Uptime now) const;
  /// Nothing while the clocks stand.
  [[nodiscard]] std::optional<Uptime> flag_falls_at() const;
  void fall_flag();

 private:
  [[nodiscard]] bool clock_runs() const;
  [[nodiscard]] Answer<> check(bool in_season, std::optional<proto::Rev> rev) const;
  [[nodiscard]] Change accept(proto::Offer offer, Uptime now);
  [[nodiscard]] Change push(Move move);
  void charge(Uptime now, Millis forgiven = {});
  Change finish(Result result, Uptime now);
  void advance_rev();

  RoomRecord record_;
  std::optional<Uptime> turn_began_;
};

}  // namespace kono::rooms
