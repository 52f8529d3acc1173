// How each level of the computer chooses its moves and when it agrees to a draw.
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
  /// In a jam, where neither side has got any further for some moves, it is yes unless the bot sees a forced win.
  [[nodiscard]] bool accepts_draw(const Game& game, Side side) const;

  /// Whether to offer a draw with the move that it has just played: now and then in a jam, if it sees no forced result.
  [[nodiscard]] bool offers_draw(const Game& game) const;

 private:
  /// A score as `search` gives it, but for `side`.
  [[nodiscard]] int lead_of(const Game& game, Side side) const;

  BotLevel level_;
  Table* table_;
};

}  // namespace kono::engine
