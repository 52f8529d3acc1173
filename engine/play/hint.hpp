// Advice for the side to move: what `perfect` would play, and why.
#pragma once

#include <variant>

#include "common/game.hpp"
#include "engine/table/table.hpp"

namespace kono::engine {

struct Hint {
  /// It wins by force in this many plies, itself included.
  struct Wins {
    int plies;
  };
  /// It keeps the draw, and every other move loses.
  struct OnlyMove {};
  /// It keeps the draw, and some of the opponent's replies lose.
  struct Trap {
    int losing;
    int replies;
  };
  /// It keeps the draw, and there is no more to say.
  struct Holds {};
  /// Every move loses. This one lasts longest: this many plies, itself included.
  struct Delays {
    int plies;
  };

  Move move;
  std::variant<Wins, OnlyMove, Trap, Holds, Delays> reason;  ///< The first that is true.
};

/// The same game always gets the same hint. The game must be unfinished, and the table that of its variant.
[[nodiscard]] Hint hint(Table& table, const Game& game);

}  // namespace kono::engine
