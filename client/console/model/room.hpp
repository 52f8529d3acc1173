// A room as the server last described it.
#pragma once

#include <chrono>
#include <optional>

#include "proto/messages.hpp"

namespace kono::console {

using Instant = std::chrono::steady_clock::time_point;
using Millis = std::chrono::milliseconds;

[[nodiscard]] inline Instant now() { return std::chrono::steady_clock::now(); }

struct Room {
  /// Its `moves` are kept up to date with `state`.
  proto::Joined joined;
  proto::State state;
  Instant received_at;
  /// When the board last changed.
  Instant turn_began;
  /// Who has been online at some time since this console came.
  BySide<bool> was_here;
  /// Two people play at this keyboard, and `side` is that of whichever has to act.
  bool both = false;

  /// Takes the next state. False if it does not follow from the moves so far, which must then be fetched again.
  [[nodiscard]] bool advance(const proto::State& next, Instant when);

  /// Nothing for a spectator.
  [[nodiscard]] std::optional<Side> side() const { return proto::side_of(joined.side); }
  /// The side that "you" means. There is none for a spectator, or for two at one keyboard.
  [[nodiscard]] std::optional<Side> own_side() const { return both ? std::nullopt : side(); }
  /// Whether the other seat has to act next: to be filled, to answer an offer, or to move.
  [[nodiscard]] bool awaits_other_seat() const;
  [[nodiscard]] bool is_over() const { return state.status == proto::Status::over; }
  [[nodiscard]] bool is_playing() const { return state.status == proto::Status::playing; }
  /// Aborted before anyone took up the invite.
  [[nodiscard]] bool is_cancelled() const { return is_over() && !(state.players.black && state.players.white); }
  /// This player has made the room, and anyone with its link can take the other seat.
  [[nodiscard]] bool is_inviting() const {
    return own_side() && state.status == proto::Status::waiting && !joined.invited;
  }
  /// The side to move is stuck, and the server's pass comes next.
  [[nodiscard]] bool awaits_pass() const { return is_playing() && state.legal.empty(); }
  [[nodiscard]] bool my_turn() const { return side() == state.position.turn() && !state.legal.empty(); }
  /// This player has drawn a game that did not begin from one.
  [[nodiscard]] bool invites_sharp_start() const;
  [[nodiscard]] bool against_computer() const;
  /// The offer that waits for this player's answer.
  [[nodiscard]] std::optional<proto::OfferKind> offer_to_me() const;
  [[nodiscard]] bool i_offer(proto::OfferKind kind) const;
  [[nodiscard]] bool may_claim(proto::ClaimKind kind) const;
  [[nodiscard]] bool has_moved(Side player) const;
  [[nodiscard]] Position position_at(int ply) const;
  /// The side that played the ply with this index from 0.
  [[nodiscard]] Side mover(std::size_t index) const;
  /// Whether `move` loses by blockade while another would not.
  [[nodiscard]] bool is_avoidable_loss(Move move) const;
  /// Only with clocks.
  [[nodiscard]] Millis time_left(Side player, Instant when) const;
  /// In an event's game: until it is aborted for want of a first move.
  [[nodiscard]] std::optional<Millis> first_move_left(Instant when) const;
  /// In a slow game that is under way: until the deadline of the side to move.
  [[nodiscard]] std::optional<Millis> move_left(Instant when) const;
};

/// Whether moves were taken back between two states, even if others have been played since.
[[nodiscard]] bool was_taken_back(const proto::State& before, const proto::State& after);

}  // namespace kono::console
