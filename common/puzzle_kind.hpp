// What a puzzle that was taken from a game asks for.
#pragma once

#include <cstdint>

#include "common/names.hpp"

namespace kono {

enum class PuzzleKind : std::uint8_t {
  play,  ///< Only the solution wins with the `moves`th move.
  hold,  ///< Only the solution draws, and refuting the best of the others takes the opponent at least `moves` moves.
};

template <>
struct Names<PuzzleKind> : EnumeratorNames<PuzzleKind> {};

}  // namespace kono
