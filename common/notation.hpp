// Points, moves, positions and scores as text.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "common/rules.hpp"

namespace kono {

/// `a1b2` or `pass`: four characters either way.
[[nodiscard]] constexpr std::array<char, 4> spell(Move move) {
  if (move.is_pass()) return {'p', 'a', 's', 's'};
  return {static_cast<char>('a' + move.from().file()), static_cast<char>('1' + move.from().rank()),
          static_cast<char>('a' + move.to().file()), static_cast<char>('1' + move.to().rank())};
}

/// Ranks 5 to 1, then the side to move: `wwwww/w...w/...../b...b/bbbbb b`.
[[nodiscard]] std::array<char, 31> spell(const Position& position);

[[nodiscard]] std::string to_string(Point point);
[[nodiscard]] std::string to_string(Move move);
[[nodiscard]] std::string to_string(const Position& position);

/// `1-0` (Black won), `0-1`, `1/2-1/2`, or `*` for a game that is unfinished or was aborted.
[[nodiscard]] std::string_view score_of(const std::optional<Result>& result);

/// Exactly what `to_string` writes.
[[nodiscard]] std::optional<Point> parse_point(std::string_view text);
[[nodiscard]] std::optional<Move> parse_move(std::string_view text);

/// A move as a person types it: `A1-B2`, `a1 b2`, `a1 to b2` and the like.
[[nodiscard]] std::optional<Move> parse_typed_move(std::string_view text);

/// In any letter case.
[[nodiscard]] Expected<Variant> parse_variant(std::string_view text);

/// Reads a position in any letter case and with any space round its parts, or names its fault. The variant decides
/// whether both sides have won, which no game can reach.
[[nodiscard]] Expected<Position> parse_position(std::string_view text, Variant variant);

}  // namespace kono
