#include "engine/play/analysis.hpp"

#include <algorithm>
#include <cassert>
#include <functional>

namespace kono::engine {

std::vector<MoveValue> rank_moves(Table& table, const Position& position) {
  std::vector<MoveValue> ranked;
  for (const Move move : legal_moves(position, table.variant())) {
    const Value value = table.value(position.after(move)).for_mover();
    ranked.insert(std::ranges::upper_bound(ranked, value, std::greater{}, &MoveValue::value), {move, value});
  }
  return ranked;
}

std::vector<Move> best_moves(Table& table, const Position& position) {
  const std::vector<MoveValue> ranked = rank_moves(table, position);
  std::vector<Move> best;
  for (const auto& [move, value] : ranked) {
    if (value == ranked.front().value) best.push_back(move);
  }
  return best;
}

Review review(Table& table, const Game& game) {
  assert(table.variant() == game.variant());
  Position position = game.start();
  Review result{.values = {table.value(position)}};
  for (int ply = 1; const Move move : game.moves()) {
    const Value before = result.values.back();
    result.values.push_back(table.value(position.after(move)));
    const Value after = result.values.back().for_mover();
    if (after.outcome < before.outcome) {
      result.mistakes.push_back({ply, position.turn(), move, before, after, best_moves(table, position)});
    }
    position = position.after(move);
    ++ply;
  }
  return result;
}

}  // namespace kono::engine
