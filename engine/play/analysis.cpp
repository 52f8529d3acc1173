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

bool Reviewer::step(Table& table) {
  assert(table.variant() == game_.variant());
  std::vector<Value>& values = review_.values;
  const int ply = static_cast<int>(values.size());
  if (ply == 0) {
    values.push_back(table.value(position_));
  } else {
    const Move move = game_.moves()[ply - 1];
    const Value before = values.back();
    values.push_back(table.value(position_.after(move)));
    const Value after = values.back().for_mover();
    if (after.outcome < before.outcome) {
      review_.mistakes.push_back({ply, position_.turn(), move, before, after, best_moves(table, position_)});
    }
    position_ = position_.after(move);
  }
  return ply == game_.ply();
}

Review review(Table& table, const Game& game) {
  Reviewer reviewer{game};
  while (!reviewer.step(table)) continue;
  return reviewer.result();
}

}  // namespace kono::engine
