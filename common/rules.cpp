#include "common/rules.hpp"

#include <cstdlib>

#include "common/notation.hpp"

namespace kono {
namespace {

/// A winning step fills the goal's last gap from outside: a step within the goal would leave another.
bool can_win_at_once(const Position& position, Variant variant) {
  const Side side = position.turn();
  const Bitboard gap = goal(side) & position.vacant();
  const Bitboard outside = position.pieces(side) & ~goal(side);
  return gap.single() && !(gap.neighbours() & outside).empty() && (variant == Variant::standard || outside.single());
}

/// Counts without listing. No two steps in one direction share a target, so each direction is one set.
int count_steps(const Position& position) {
  const std::uint64_t own = position.pieces(position.turn()).bits();
  const std::uint64_t vacant = position.vacant().bits();
  const auto both_ways = [&](int shift) {
    return std::popcount((own << shift & vacant) << 32 | (own >> shift & vacant));
  };
  return both_ways(Point::kStride - 1) + both_ways(Point::kStride + 1);
}

bool is_won(const Position& position, Variant variant) {
  return has_won(position, Side::black, variant) || has_won(position, Side::white, variant);
}

std::uint64_t count_last_ply(const Position& position, Variant variant) {
  if (is_won(position, variant)) return 0;
  const int count = count_steps(position);
  return count == 0 ? 1 : count;
}

}  // namespace

Expected<void> check_move(const Position& position, Move move) {
  if (move.is_pass()) {
    if (is_stuck(position)) return {};
    return fault(Cause::needless_pass, "You may pass only when you have no move.");
  }
  const Point from = move.from();
  const Point to = move.to();
  const std::optional<Side> owner = position.at(from);
  if (!owner) return fault(Cause::no_piece, "There is no stone on {}.", to_string(from));
  if (*owner != position.turn()) return fault(Cause::not_your_piece, "The stone on {} is not yours.", to_string(from));
  if (std::abs(from.file() - to.file()) != 1 || std::abs(from.rank() - to.rank()) != 1) {
    return fault(Cause::not_diagonal, "In Kono, stones move diagonally, one step at a time.");
  }
  if (position.at(to)) return fault(Cause::point_taken, "{} is taken.", to_string(to));
  return {};
}

MoveList risky_moves(const Position& position, Variant variant, const MoveList& moves) {
  MoveList risky;
  for (const Move move : moves) {
    const Position next = position.after(move);
    if (has_won(next, position.turn(), variant)) continue;
    if (has_won(next, next.turn(), variant) || can_win_at_once(next, variant)) risky.push_back(move);
  }
  return risky;
}

std::uint64_t perft(const Position& position, Variant variant, int depth) {
  if (depth <= 0) return 1;
  if (depth == 1) return count_last_ply(position, variant);
  std::uint64_t total = 0;
  for (const Move move : legal_moves(position, variant)) {
    const Position next = position.after(move);
    total += depth == 2 ? count_last_ply(next, variant) : perft(next, variant, depth - 1);
  }
  return total;
}

}  // namespace kono
