// How each level of the computer chooses its moves and answers an offer of a draw.
#pragma once

#include "common/bot_level.hpp"
#include "common/game.hpp"
#include "engine/support/random.hpp"
#include "engine/table/table.hpp"

namespace kono::engine {

/// A bot keeps nothing between moves, so it can take up any game.
class Bot {
 public:
  /// Only `perfect` reads the table, and it needs that of the game's variant.
  explicit Bot(BotLevel level, Table* table = nullptr);

  [[nodiscard]] BotLevel level() const { return level_; }

  /// The game must be unfinished.
  [[nodiscard]] Move choose_move(const Game& game, Random& random) const;

  /// Yes when it stands worse, no when it stands better, and in a level game only once that has gone on a while.
  [[nodiscard]] bool accepts_draw(const Game& game, Side side) const;

 private:
  BotLevel level_;
  Table* table_;
};

}  // namespace kono::engine
