// The board's vocabulary: sides, points, sets of points and moves.
#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "common/enum.hpp"

namespace kono {

inline constexpr int kBoardSize = 5;
inline constexpr int kPiecesPerSide = 7;

KONO_ENUM(Side, black, white);

inline constexpr std::array kSides{Side::black, Side::white};

[[nodiscard]] constexpr Side opponent(Side side) { return side == Side::black ? Side::white : Side::black; }

/// One value for each side.
template <class T>
struct BySide {
  T black{};
  T white{};

  [[nodiscard]] constexpr T& operator[](Side side) { return side == Side::black ? black : white; }
  [[nodiscard]] constexpr const T& operator[](Side side) const { return side == Side::black ? black : white; }
  friend bool operator==(const BySide&, const BySide&) = default;
};

/// One of the 25 points. Files and ranks count from 0, so a1 is {0, 0}.
///
/// Its bit is `6 * file + rank`. The spare bit after each file makes a diagonal step a shift by 5 or 7 that cannot
/// wrap round the edge, and ascending bits are in alphabetical order.
class Point {
 public:
  static constexpr int kStride = kBoardSize + 1;

  constexpr Point(int file, int rank) : bit_{static_cast<std::uint8_t>((kStride * file) + rank)} {
    assert(file >= 0 && file < kBoardSize && rank >= 0 && rank < kBoardSize);
  }
  [[nodiscard]] static constexpr Point from_bit(int bit) { return Point{static_cast<std::uint8_t>(bit)}; }

  [[nodiscard]] constexpr int file() const { return bit_ / kStride; }
  [[nodiscard]] constexpr int rank() const { return bit_ % kStride; }
  [[nodiscard]] constexpr int bit() const { return bit_; }
  friend constexpr bool operator==(Point, Point) = default;

 private:
  constexpr explicit Point(std::uint8_t bit) : bit_{bit} {}

  std::uint8_t bit_;
};

/// A set of points in one word. It iterates in alphabetical order.
class Bitboard {
 public:
  class Iterator {
   public:
    constexpr explicit Iterator(std::uint32_t rest) : rest_{rest} {}
    constexpr Point operator*() const { return Point::from_bit(std::countr_zero(rest_)); }
    constexpr Iterator& operator++() {
      rest_ &= rest_ - 1;
      return *this;
    }
    friend constexpr bool operator==(Iterator, Iterator) = default;

   private:
    std::uint32_t rest_;
  };

  constexpr Bitboard() = default;
  constexpr Bitboard(std::initializer_list<Point> points) {
    for (const Point point : points) bits_ |= 1U << point.bit();
  }
  /// Bits that stand for no point are dropped.
  [[nodiscard]] static constexpr Bitboard from_bits(std::uint32_t bits) { return exactly(bits & kAll); }

  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool single() const { return bits_ != 0 && (bits_ & (bits_ - 1)) == 0; }
  [[nodiscard]] constexpr int size() const { return std::popcount(bits_); }
  [[nodiscard]] constexpr bool contains(Point point) const { return ((bits_ >> point.bit()) & 1U) != 0; }
  [[nodiscard]] constexpr Iterator begin() const { return Iterator{bits_}; }
  [[nodiscard]] static constexpr Iterator end() { return Iterator{0}; }

  /// The points one diagonal step from any of these.
  [[nodiscard]] constexpr Bitboard neighbours() const {
    constexpr int kShort = Point::kStride - 1;
    constexpr int kLong = Point::kStride + 1;
    return from_bits(bits_ << kShort | bits_ << kLong | bits_ >> kShort | bits_ >> kLong);
  }

  friend constexpr Bitboard operator|(Bitboard a, Bitboard b) { return exactly(a.bits_ | b.bits_); }
  friend constexpr Bitboard operator&(Bitboard a, Bitboard b) { return exactly(a.bits_ & b.bits_); }
  friend constexpr Bitboard operator^(Bitboard a, Bitboard b) { return exactly(a.bits_ ^ b.bits_); }
  friend constexpr Bitboard operator~(Bitboard a) { return exactly(a.bits_ ^ kAll); }
  constexpr Bitboard& operator|=(Bitboard other) { return *this = *this | other; }
  constexpr Bitboard& operator^=(Bitboard other) { return *this = *this ^ other; }
  friend constexpr bool operator==(Bitboard, Bitboard) = default;

 private:
  static constexpr std::uint32_t kAll = 0b11111'011111'011111'011111'011111;

  static constexpr Bitboard exactly(std::uint32_t bits) {
    Bitboard board;
    board.bits_ = bits;
    return board;
  }

  std::uint32_t bits_ = 0;
};

/// The 13 points of a1's colour. A diagonal step never enters or leaves them.
inline constexpr Bitboard kEvenPoints = Bitboard::from_bits(0b10101'001010'010101'001010'010101);

/// Where a side starts.
[[nodiscard]] constexpr Bitboard home(Side side) {
  return Bitboard::from_bits(side == Side::black ? 0b00011'000001'000001'000001'000011
                                                 : 0b11000'010000'010000'010000'011000);
}

/// Where a side is heading.
[[nodiscard]] constexpr Bitboard goal(Side side) { return home(opponent(side)); }

/// A pass, or any two points. Whether it is legal is a question for the rules.
class Move {
 public:
  /// A pass.
  constexpr Move() = default;
  constexpr Move(Point from, Point to) : from_{from}, to_{to}, pass_{false} {}
  [[nodiscard]] static constexpr Move pass() { return {}; }

  [[nodiscard]] constexpr bool is_pass() const { return pass_; }
  [[nodiscard]] constexpr Point from() const {
    assert(!pass_);
    return from_;
  }
  [[nodiscard]] constexpr Point to() const {
    assert(!pass_);
    return to_;
  }
  /// The points that change when it is played or taken back: none for a pass.
  [[nodiscard]] constexpr Bitboard change() const { return Bitboard::from_bits(1U << from_.bit() ^ 1U << to_.bit()); }
  friend constexpr bool operator==(Move, Move) = default;

 private:
  Point from_{0, 0};
  Point to_{0, 0};
  bool pass_ = true;
};

/// The moves of one position, held without allocating.
class MoveList {
 public:
  static constexpr std::size_t kCapacity = 4 * std::size_t{kPiecesPerSide};

  constexpr void push_back(Move move) {
    assert(size_ < kCapacity);
    moves_[size_++] = move;
  }
  [[nodiscard]] constexpr std::size_t size() const { return size_; }
  [[nodiscard]] constexpr bool empty() const { return size_ == 0; }
  [[nodiscard]] constexpr Move operator[](std::size_t index) const { return moves_[index]; }
  [[nodiscard]] constexpr const Move* begin() const { return moves_.data(); }
  [[nodiscard]] constexpr const Move* end() const { return moves_.data() + size_; }
  [[nodiscard]] constexpr bool contains(Move move) const {
    for (const Move held : *this) {
      if (held == move) return true;
    }
    return false;
  }

 private:
  std::array<Move, kCapacity> moves_{};
  std::uint8_t size_ = 0;
};

}  // namespace kono
