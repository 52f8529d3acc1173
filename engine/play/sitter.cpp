#include "engine/play/sitter.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "engine/play/search.hpp"

namespace kono::engine {
namespace {

constexpr int kPliesSeen = 4;

bool loses_soon(const Game& game, Move move) {
  return search(game.position().after(move), game.variant(), kPliesSeen - 1, kWinScore - 1, kWinScore) >= kWinScore;
}

/// The fewest steps that put two of the pieces on b3 and d3, if nothing stands in the way.
int steps_to_park(Bitboard pieces) {
  constexpr Point kB3{1, 2};
  constexpr Point kD3{3, 2};
  const Bitboard able = pieces & ~kEvenPoints;
  int fewest = 2 * kBoardSize;
  for (const Point left : able) {
    for (const Point right : able ^ Bitboard{left}) {
      fewest = std::min(fewest, steps_between(left, kB3) + steps_between(right, kD3));
    }
  }
  return fewest;
}

Move sitting_move(const Game& game, bool parks, Random& random) {
  constexpr int kTieBreaks = 1 << 16;
  const Position& position = game.position();
  const std::optional<int> last = game.last_step_by(position.turn());

  struct Choice {
    std::tuple<int, bool, int> dislike;
    Move move;
  };
  std::vector<Choice> choices;
  for (const Move move : legal_moves(position, game.variant())) {
    const int unparked = parks ? steps_to_park(position.after(move).pieces(position.turn())) : 0;
    const bool undoes = last && move.change() == game.moves()[*last].change();
    choices.push_back({{unparked, !undoes, random.below(kTieBreaks)}, move});
  }
  std::ranges::stable_sort(choices, {}, &Choice::dislike);
  const auto safe = std::ranges::find_if(choices, [&](const Choice& each) { return !loses_soon(game, each.move); });
  return safe == choices.end() ? choices.front().move : safe->move;
}

}  // namespace

Move undoing_move(const Game& game, Random& random) { return sitting_move(game, /*parks=*/false, random); }

Move parking_move(const Game& game, Random& random) { return sitting_move(game, /*parks=*/true, random); }

}  // namespace kono::engine
