// Where the pieces stand and whose turn it is.
#pragma once

#include <optional>

#include "common/board.hpp"

namespace kono {

/// Always well formed: each side has three pieces on a1's colour and four on the other, and no point holds two.
class Position {
 public:
  static constexpr int kEvenPieces = 3;

  /// The start.
  constexpr Position() = default;

  /// Nothing, if the pieces are not well formed.
  [[nodiscard]] static constexpr std::optional<Position> from_pieces(BySide<Bitboard> pieces, Side turn) {
    for (const Side side : kSides) {
      if (pieces[side].size() != kPiecesPerSide || (pieces[side] & kEvenPoints).size() != kEvenPieces) return {};
    }
    if (!(pieces.black & pieces.white).empty()) return {};
    return Position{pieces, turn};
  }

  [[nodiscard]] constexpr Side turn() const { return turn_; }
  [[nodiscard]] constexpr Bitboard pieces(Side side) const { return pieces_[side]; }
  [[nodiscard]] constexpr Bitboard vacant() const { return ~(pieces_.black | pieces_.white); }
  [[nodiscard]] constexpr std::optional<Side> at(Point point) const {
    if (vacant().contains(point)) return {};
    return pieces_.black.contains(point) ? Side::black : Side::white;
  }

  /// The position after a legal move.
  [[nodiscard]] constexpr Position after(Move move) const { return changed(turn_, move); }
  /// The position from which `move` led here.
  [[nodiscard]] constexpr Position before(Move move) const { return changed(opponent(turn_), move); }

  friend constexpr bool operator==(const Position&, const Position&) = default;

 private:
  constexpr Position(BySide<Bitboard> pieces, Side turn) : pieces_{pieces}, turn_{turn} {}

  [[nodiscard]] constexpr Position changed(Side mover, Move move) const {
    const bool black = mover == Side::black;
    return {{black ? pieces_.black ^ move.change() : pieces_.black,  //
             black ? pieces_.white : pieces_.white ^ move.change()},
            opponent(turn_)};
  }

  BySide<Bitboard> pieces_{home(Side::black), home(Side::white)};
  Side turn_ = Side::black;
};

}  // namespace kono
