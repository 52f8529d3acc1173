// A room as the server last described it.
#pragma once

#include <chrono>
#include <optional>
#include <vector>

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

  /// Takes the next state. False if it does not follow from the moves so far, which must then be fetched again.
  [[nodiscard]] bool advance(const proto::State& next, Instant when);

  /// Nothing for a spectator.
  [[nodiscard]] std::optional<Side> side() const { return proto::side_of(joined.side); }
  [[nodiscard]] bool is_over() const { return state.status == proto::Status::over; }
  [[nodiscard]] bool my_turn() const { return side() == state.position.turn() && !state.legal.empty(); }
  [[nodiscard]] bool against_computer() const;
  /// The offer that waits for this player's answer.
  [[nodiscard]] std::optional<proto::OfferKind> offer_to_me() const;
  [[nodiscard]] std::vector<proto::ClaimKind> my_claims() const;
  /// Whether `move` loses by blockade while another would not.
  [[nodiscard]] bool is_avoidable_loss(Move move) const;
  /// Only with clocks.
  [[nodiscard]] Millis time_left(Side player, Instant when) const;
};

/// The lines of `history` that came after `seen`. Both are windows on the same chat.
[[nodiscard]] std::vector<proto::ChatLine> unseen_chat(const std::vector<proto::ChatLine>& seen,
                                                       const std::vector<proto::ChatLine>& history);

}  // namespace kono::console
