// Seeded matches between bots, which measure how the levels compare.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "engine/play/bot.hpp"

namespace kono::engine {

/// A level, or nothing for one who plays any legal move.
using Player = std::optional<BotLevel>;

struct MatchOptions {
  Variant variant = Variant::standard;
  int games = 200;
  int max_plies = kMaxPlies;  ///< A game that gets this long is drawn, as is one that repeats a position three times.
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

/// The players take Black alternately. `file` may be null if neither is `perfect`. The score does not depend on the
/// number of threads.
[[nodiscard]] MatchScore play_match(Player first, Player second, const std::shared_ptr<const TableFile>& file,
                                    const MatchOptions& options);

}  // namespace kono::engine
