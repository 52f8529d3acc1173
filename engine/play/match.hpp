// Seeded matches between bots and scripts, which measure how they compare.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <variant>

#include "common/enum.hpp"
#include "engine/play/bot.hpp"

namespace kono::engine {

/// A player that is not one of the bots.
KONO_ENUM(Script,
          random,    ///< Plays any legal move.
          beginner,  ///< Heads for its goal. It takes a win in one, and avoids a move that allows one.
          hints,     ///< Follows every hint.
          undo,      ///< The sitter of `undoing_move`.
          park       ///< The sitter of `parking_move`.
);

using Player = std::variant<Script, BotLevel>;

[[nodiscard]] bool needs_table(Player player);

/// Plays on until the game ends, has `max_plies`, or can be claimed as a draw: by repetition, or by a sitter for lack
/// of progress. `table` may be null if neither player needs one.
[[nodiscard]] Game play_game(Game game, const BySide<Player>& players, Table* table, int max_plies, Random& random);

struct MatchOptions {
  Variant variant = Variant::standard;
  std::span<const Position> starts;  ///< Each is used for two games, and then the next. If empty, the usual start.
  int games = 200;
  int max_plies = kMaxPlies;  ///< A game that gets this long is drawn.
  std::uint64_t seed = 1;
  int threads = 1;
};

/// From the first player's side.
struct MatchScore {
  int wins = 0;
  int draws = 0;
  int losses = 0;
  std::int64_t plies = 0;  ///< In all the games together.

  [[nodiscard]] int games() const { return wins + draws + losses; }
  [[nodiscard]] double percent() const { return 100 * (wins + (0.5 * draws)) / games(); }
  friend bool operator==(const MatchScore&, const MatchScore&) = default;
};

/// The players take Black alternately. `file` may be null if neither needs a table. The score does not depend on the
/// number of threads.
[[nodiscard]] MatchScore play_match(Player first, Player second, const std::shared_ptr<const TableFile>& file,
                                    const MatchOptions& options);

}  // namespace kono::engine
