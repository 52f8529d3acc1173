#include "engine/play/analysis.hpp"

#include <algorithm>
#include <cassert>
#include <functional>

namespace kono::engine {
namespace {

std::vector<Move> best_of(std::span<const MoveValue> ranked) {
  std::vector<Move> best;
  for (const auto& [move, value] : ranked) {
    if (value == ranked.front().value) best.push_back(move);
  }
  return best;
}

std::optional<Side> winner_of(Value value, Side turn) {
  if (value.outcome == Outcome::draw) return {};
  return value.outcome == Outcome::win ? turn : opponent(turn);
}

}  // namespace

std::vector<MoveValue> rank_moves(Table& table, const Position& position) {
  std::vector<MoveValue> ranked;
  for (const Move move : legal_moves(position, table.variant())) {
    const Value value = table.value(position.after(move)).for_mover();
    ranked.insert(std::ranges::upper_bound(ranked, value, std::greater{}, &MoveValue::value), {move, value});
  }
  return ranked;
}

std::vector<Move> best_moves(Table& table, const Position& position) { return best_of(rank_moves(table, position)); }

int count_moves(std::span<const MoveValue> moves, Outcome outcome) {
  return static_cast<int>(std::ranges::count(moves, outcome, [](const MoveValue& each) { return each.value.outcome; }));
}

bool Reviewer::step(Table& table) {
  assert(table.variant() == game_.variant());
  const int ply = static_cast<int>(review_.values.size());
  if (ply > 0) {
    judge(ply, rank_moves(table, position_));
    position_ = position_.after(game_.moves()[ply - 1]);
  }
  review_.values.push_back(table.value(position_));
  if (ply < game_.ply()) return false;

  const auto& result = game_.result();
  if (result && !review_.mistakes.empty() && result->winner == winner_of(review_.values.back(), position_.turn())) {
    review_.decided_at = review_.mistakes.back().ply;
  }
  return true;
}

void Reviewer::judge(int ply, std::span<const MoveValue> ranked) {
  const Side side = position_.turn();
  const Move move = game_.moves()[ply - 1];
  const Value before = ranked.front().value;
  const Value after = std::ranges::find(ranked, move, &MoveValue::move)->value;
  const Choice choice{count_moves(ranked, before.outcome), static_cast<int>(ranked.size())};
  review_.choices.push_back(choice);
  if (!choice.matters()) return;

  ++review_.accuracy[side].mattered;
  if (after.outcome == before.outcome) {
    ++review_.accuracy[side].right;
  } else {
    review_.mistakes.push_back({ply, side, move, before, after, best_of(ranked)});
  }
}

Review review(Table& table, const Game& game) {
  Reviewer reviewer{game};
  while (!reviewer.step(table)) continue;
  return reviewer.result();
}

}  // namespace kono::engine
