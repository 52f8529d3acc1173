#include "engine/play/search.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <vector>

#include "engine/table/layout.hpp"

namespace kono::engine {
namespace {

std::vector<Point> listed(Bitboard points) {
  std::vector<Point> list;
  for (const Point point : points) list.push_back(point);
  return list;
}

/// The cheapest way to give each piece a target of its own.
int fewest_steps(const std::vector<Point>& pieces, std::vector<Point> targets) {
  int fewest = std::numeric_limits<int>::max();
  do {
    int total = 0;
    for (std::size_t i = 0; i < pieces.size(); ++i) total += steps_between(pieces[i], targets[i]);
    fewest = std::min(fewest, total);
  } while (std::ranges::next_permutation(targets, {}, &Point::bit).found);
  return fewest;
}

/// `steps_to_goal` for one side's pieces on one colour of point.
class Distances {
 public:
  Distances(Side side, Bitboard points) : points_{points} {
    const Bitboard targets = goal(side) & points;
    for (const Bitboard pieces : subsets(points, targets.size())) {
      steps_[pack(pieces)] = static_cast<std::uint8_t>(fewest_steps(listed(pieces), listed(targets)));
    }
  }

  int operator()(Bitboard pieces) const { return steps_[pack(pieces & points_)]; }

 private:
  Bitboard points_;
  std::array<std::uint8_t, kPackedValues> steps_{};
};

int estimate(const Position& position) {
  return kStepScore * (steps_to_goal(position, opponent(position.turn())) - steps_to_goal(position, position.turn()));
}

bool goes_forward(Move move, Side side) {
  return move.is_pass() || (move.to().rank() > move.from().rank()) == (side == Side::black);
}

}  // namespace

int steps_between(Point from, Point to) {
  return std::max(std::abs(from.file() - to.file()), std::abs(from.rank() - to.rank()));
}

int steps_to_goal(const Position& position, Side side) {
  static const BySide<Distances> even{{Side::black, kEvenPoints}, {Side::white, kEvenPoints}};
  static const BySide<Distances> odd{{Side::black, ~kEvenPoints}, {Side::white, ~kEvenPoints}};
  return even[side](position.pieces(side)) + odd[side](position.pieces(side));
}

int search(const Position& position, Variant variant, int depth, int alpha, int beta) {
  if (const auto result = board_result(position, variant)) {
    const int score = kWinScore + (kStepScore * depth);
    return result->winner == position.turn() ? score : -score;
  }
  if (depth == 0) return estimate(position);

  const MoveList moves = legal_moves(position, variant);
  // Forward moves are mostly the better ones, and trying those first cuts off the rest sooner.
  for (const bool forward : {true, false}) {
    for (const Move move : moves) {
      if (goes_forward(move, position.turn()) != forward) continue;
      alpha = std::max(alpha, -search(position.after(move), variant, depth - 1, -beta, -alpha));
      if (alpha >= beta) return alpha;
    }
  }
  return alpha;
}

}  // namespace kono::engine
