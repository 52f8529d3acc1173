// What a position is worth under best play, and how one ply changes the point of view.
#pragma once

#include <compare>
#include <cstdint>
#include <string>

#include "common/enum.hpp"
#include "common/names.hpp"

namespace kono::engine {

KONO_ENUM(Outcome, loss, draw, win);

/// For the side to move, unless something else is said. Greater is better: a quicker win, a slower loss.
struct Value {
  Outcome outcome = Outcome::draw;
  int plies = 0;  ///< To the end of the game; 0 for a draw.

  [[nodiscard]] static constexpr Value win(int plies) { return {Outcome::win, plies}; }
  [[nodiscard]] static constexpr Value loss(int plies) { return {Outcome::loss, plies}; }
  [[nodiscard]] static constexpr Value draw() { return {}; }

  /// The value of the move that led to this position, for the side that played it.
  [[nodiscard]] constexpr Value for_mover() const {
    if (outcome == Outcome::draw) return draw();
    return outcome == Outcome::win ? loss(plies + 1) : win(plies + 1);
  }

  friend constexpr bool operator==(Value, Value) = default;
  friend constexpr std::strong_ordering operator<=>(Value a, Value b) {
    if (a.outcome != b.outcome) return a.outcome <=> b.outcome;
    return a.outcome == Outcome::win ? b.plies <=> a.plies : a.plies <=> b.plies;
  }
};

/// `win 7`, `loss 12` or `draw`.
[[nodiscard]] inline std::string to_string(Value value) {
  std::string text{name_of(value.outcome)};
  if (value.outcome != Outcome::draw) text += ' ' + std::to_string(value.plies);
  return text;
}

/// Every board with Black to move, counted by its value.
struct Census {
  std::uint64_t over = 0;  ///< Already won by either side, or by both.
  std::uint64_t wins = 0;
  std::uint64_t losses = 0;
  std::uint64_t draws = 0;
  int longest = 0;  ///< The most plies that any win or loss takes.

  friend constexpr bool operator==(const Census&, const Census&) = default;
};

}  // namespace kono::engine
