#include "engine/table/layout.hpp"

#include <algorithm>
#include <tuple>

namespace kono::engine {
namespace {

constexpr int kLast = kBoardSize - 1;

Bitboard mirror(Bitboard points) {
  constexpr std::uint32_t kFileA = 0b11111;
  std::uint32_t bits = 0;
  for (int file = 0; file <= kLast; ++file) {
    bits |= (points.bits() >> (Point::kStride * file) & kFileA) << (Point::kStride * (kLast - file));
  }
  return Bitboard::from_bits(bits);
}

Bitboard flip(Bitboard points) {
  constexpr std::uint32_t kRank1 = 0b1'000001'000001'000001'000001;
  std::uint32_t bits = 0;
  for (int rank = 0; rank <= kLast; ++rank) bits |= (points.bits() >> rank & kRank1) << (kLast - rank);
  return Bitboard::from_bits(bits);
}

/// The points as a 25-bit number with a1 lowest, then b1, and e5 highest.
std::uint64_t by_rank(Bitboard points) {
  std::uint64_t bits = 0;
  for (const Point point : points) bits |= 1U << ((kBoardSize * point.rank()) + point.file());
  return bits;
}

struct Placing {
  Bitboard points;
  std::uint64_t key;         ///< `by_rank(points)`.
  std::uint64_t mirror_key;  ///< The same for its mirror image.
};

std::vector<Placing> placings_of(Bitboard points, int pieces) {
  std::vector<Placing> placings;
  for (const Bitboard subset : subsets(points, pieces)) {
    placings.push_back({subset, by_rank(subset), by_rank(mirror(subset))});
  }
  return placings;
}

/// Layouts are ordered by what stands in Black's goal. Black's wins then lie close together, which leaves most of
/// the solver's words empty and gives the compressor long runs.
std::vector<Layout> ordered_layouts(const std::vector<Placing>& placings) {
  struct Keyed {
    std::uint64_t goal_key;
    std::uint64_t board_key;
    Layout layout;
  };
  constexpr int kBits = kBoardSize * kBoardSize;
  const std::uint64_t target = by_rank(goal(Side::black));

  std::vector<Keyed> keyed;
  for (const Placing& black : placings) {
    for (const Placing& white : placings) {
      if ((black.key & white.key) != 0) continue;
      if (std::tie(black.mirror_key, white.mirror_key) < std::tie(black.key, white.key)) continue;
      const std::uint64_t filled = (black.key | white.key) & target;
      const auto count = static_cast<std::uint64_t>(std::popcount(filled));
      keyed.push_back({(count << kBits | filled) << kBits | (black.key & target),
                       black.key << kBits | white.key,
                       {black.points, white.points}});
    }
  }
  std::ranges::sort(keyed, {}, [](const Keyed& each) { return std::pair{each.goal_key, each.board_key}; });

  std::vector<Layout> layouts(keyed.size());
  std::ranges::transform(keyed, layouts.begin(), &Keyed::layout);
  return layouts;
}

}  // namespace

std::vector<Bitboard> subsets(Bitboard points, int size) {
  std::vector<Bitboard> found;
  for (std::uint32_t bits = points.bits(); bits != 0; bits = (bits - 1) & points.bits()) {
    if (std::popcount(bits) == size) found.push_back(Bitboard::from_bits(bits));
  }
  return found;
}

Layout mirrored(const Layout& layout) { return {mirror(layout.black), mirror(layout.white)}; }

Layout reversed(const Layout& layout) { return {flip(layout.white), flip(layout.black)}; }

const Layouts& Layouts::even() {
  // Never destroyed, since a worker thread may still be reading while the process exits.
  static const Layouts& layouts = *new Layouts{kEvenPoints, Position::kEvenPieces};
  return layouts;
}

const Layouts& Layouts::odd() {
  static const Layouts& layouts = *new Layouts{~kEvenPoints, kPiecesPerSide - Position::kEvenPieces};
  return layouts;
}

Layouts::Layouts(Bitboard points, int pieces) : points_{points}, placings_(kPackedValues) {
  const std::vector<Placing> placings = placings_of(points, pieces);
  for (const Placing& placing : placings) {
    placings_[pack(placing.points)] = static_cast<std::uint16_t>(placing_count_++);
  }

  layouts_ = ordered_layouts(placings);
  numbers_.resize(placing_count_ * placing_count_);
  for (std::uint16_t number = 0; const Layout& layout : layouts_) {
    numbers_[slot(layout)] = numbers_[slot(mirrored(layout))] = number++;
  }
  reverses_.reserve(layouts_.size());
  for (const Layout& layout : layouts_) reverses_.push_back(numbers_[slot(reversed(layout))]);
}

}  // namespace kono::engine
