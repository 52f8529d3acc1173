#include "engine/play/hint.hpp"

#include "engine/play/analysis.hpp"
#include "engine/play/bot.hpp"

namespace kono::engine {

Hint hint(Table& table, const Game& game) {
  Random random{static_cast<std::uint64_t>(game.ply())};
  const Move move = Bot{BotLevel::perfect, &table}.choose_move(game, random);

  const Value value = table.value(game.position());
  if (value.outcome == Outcome::win) return {move, Hint::Wins{value.plies}};
  if (value.outcome == Outcome::loss) return {move, Hint::Delays{value.plies}};
  const std::vector<MoveValue> ranked = rank_moves(table, game.position());
  if (ranked.size() > 1 && ranked[1].value != value) return {move, Hint::OnlyMove{}};

  const std::vector<MoveValue> replies = rank_moves(table, game.position().after(move));
  const int losing = count_moves(replies, Outcome::loss);
  if (losing == 0) return {move, Hint::Holds{}};
  return {move, Hint::Trap{losing, static_cast<int>(replies.size())}};
}

}  // namespace kono::engine
