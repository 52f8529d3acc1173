// Numbers the two halves of a board, which give a position its row and column in the solver and the table.
//
// A diagonal step never leaves its colour of point, so the pieces on the 13 even points and those on the 12 odd
// points never meet. Goals are symmetric, so mirroring either half by itself leaves a position's value as it is.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "common/position.hpp"

namespace kono::engine {

/// The pieces on one colour of point.
using Layout = BySide<Bitboard>;

/// How many even and odd layouts there are, counting a layout and its mirror image once.
inline constexpr int kRows = 17'220;
inline constexpr int kColumns = 17'370;

inline constexpr std::size_t kPackedValues = std::size_t{1} << 16;

/// A set of points of one colour as a 16-bit index. One colour uses only every other bit of a file, so files c and d
/// are shifted into the unused bits of a and b, and e goes above them.
[[nodiscard]] constexpr std::uint32_t pack(Bitboard points) {
  const std::uint32_t bits = points.bits();
  return (bits & 0xfffU) | (bits >> 12 & 0xfffU) << 1 | (bits >> 24) << 11;
}

/// Every way to put that many pieces on some of `points`.
[[nodiscard]] std::vector<Bitboard> subsets(Bitboard points, int size);

/// With files a and e, and b and d, exchanged.
[[nodiscard]] Layout mirrored(const Layout& layout);
/// Upside down and with the colours exchanged: the same game, seen by the other side.
[[nodiscard]] Layout reversed(const Layout& layout);

/// The position made of an even and an odd layout.
[[nodiscard]] inline Position combine(const Layout& even, const Layout& odd, Side turn) {
  return *Position::from_pieces({even.black | odd.black, even.white | odd.white}, turn);
}

/// All layouts of one colour of point. A layout and its mirror image share a number. The numbering is part of the
/// table's format.
class Layouts {
 public:
  /// Each is built on first use.
  [[nodiscard]] static const Layouts& even();
  [[nodiscard]] static const Layouts& odd();

  [[nodiscard]] int size() const { return static_cast<int>(layouts_.size()); }
  [[nodiscard]] const Layout& operator[](int number) const { return layouts_[number]; }

  /// Pieces on the other colour of point are ignored.
  [[nodiscard]] int number_of(const Layout& layout) const { return numbers_[slot(layout)]; }
  /// The number of the `reversed` layout.
  [[nodiscard]] int reverse_of(int number) const { return reverses_[number]; }
  /// How many layouts share the number: 1 or 2.
  [[nodiscard]] int images(int number) const { return mirrored(layouts_[number]) == layouts_[number] ? 1 : 2; }

 private:
  Layouts(Bitboard points, int pieces);

  [[nodiscard]] std::size_t slot(const Layout& layout) const {
    return (placings_[pack(layout.black & points_)] * placing_count_) + placings_[pack(layout.white & points_)];
  }

  Bitboard points_;
  std::size_t placing_count_ = 0;        ///< The ways to place one side's pieces on an empty board.
  std::vector<std::uint16_t> placings_;  ///< The number of each such placing, indexed by `pack`.
  std::vector<std::uint16_t> numbers_;   ///< The number of each layout, indexed by `slot`.
  std::vector<std::uint16_t> reverses_;
  std::vector<Layout> layouts_;
};

}  // namespace kono::engine
