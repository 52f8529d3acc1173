// What may be played in a position, and who has won it.
#pragma once

#include <cstdint>
#include <optional>

#include "common/enum.hpp"
#include "common/expected.hpp"
#include "common/position.hpp"

namespace kono {

KONO_ENUM(Variant,
          standard,  ///< A goal is won when it is full and holds at least one of the invader's pieces.
          classic    ///< A goal is won only when all seven pieces in it are the invader's.
);

KONO_ENUM(Reason, goal, blockade, resignation, timeout, abandonment, agreement, repetition, move_limit, aborted,
          no_progress,
          ruling,  ///< The organiser of an event decided it.
          unknown  ///< A record gave the score and not how it came about.
);

/// How a game ended. There is no winner in a draw or an aborted game.
struct Result {
  std::optional<Side> winner;
  Reason reason = Reason::unknown;

  friend constexpr bool operator==(const Result&, const Result&) = default;
};

[[nodiscard]] constexpr bool has_won(const Position& position, Side side, Variant variant) {
  if (variant == Variant::classic) return position.pieces(side) == goal(side);
  return (goal(side) & position.vacant()).empty() && !(goal(side) & position.pieces(side)).empty();
}

/// The win that stands on the board, if any. One move cannot complete both goals.
[[nodiscard]] constexpr std::optional<Result> board_result(const Position& position, Variant variant) {
  for (const Side side : kSides) {
    if (has_won(position, side, variant)) {
      return Result{side, position.pieces(side) == goal(side) ? Reason::goal : Reason::blockade};
    }
  }
  return {};
}

/// Whether the side to move has no step, and so must pass.
[[nodiscard]] constexpr bool is_stuck(const Position& position) {
  return (position.pieces(position.turn()).neighbours() & position.vacant()).empty();
}

/// The diagonal steps open to the side to move, in alphabetical order. It does not ask whether the game is over.
[[nodiscard]] constexpr MoveList steps(const Position& position) {
  MoveList moves;
  const Bitboard vacant = position.vacant();
  for (const Point from : position.pieces(position.turn())) {
    for (const Point to : Bitboard{from}.neighbours() & vacant) moves.push_back({from, to});
  }
  return moves;
}

/// Everything that may be played: the steps, a lone pass if there are none, and nothing once the board is won.
[[nodiscard]] constexpr MoveList legal_moves(const Position& position, Variant variant) {
  if (board_result(position, variant)) return {};
  MoveList moves = steps(position);
  if (moves.empty()) moves.push_back(Move::pass());
  return moves;
}

/// Says why the side to move may not play `move`, if it may not. It does not ask whether the game is over.
[[nodiscard]] Expected<void> check_move(const Position& position, Move move);

/// Those of the legal `moves` that lose at once or allow a win in one.
[[nodiscard]] MoveList risky_moves(const Position& position, Variant variant, const MoveList& moves);

/// The number of sequences of exactly `depth` plies. A pass is a ply, and none follows a win.
[[nodiscard]] std::uint64_t perft(const Position& position, Variant variant, int depth);

}  // namespace kono
