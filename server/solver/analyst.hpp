// Runs the engine for the server: analysis, reviews, trends, hints, puzzles and bots, all off the network thread.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/bot_level.hpp"
#include "common/expected.hpp"
#include "common/game.hpp"
#include "common/puzzle_kind.hpp"
#include "proto/error.hpp"
#include "proto/limits.hpp"
#include "server/solver/requester.hpp"

namespace kono::solver {

/// The longest puzzle, in the winner's own moves.
using proto::kMaxPuzzleMoves;
/// The longest refutation that a puzzle of the kind `hold` is searched for. Longer ones are rare, and take seconds.
inline constexpr int kMaxHoldMoves = 4;

/// Every call returns at once. Callbacks run on a low-priority thread that starts on first need, except that a refusal
/// may be given before the call returns. None runs once the destructor has returned.
///
/// Requesters share that thread's time equally, and long work is done in short steps, so none keeps another waiting.
class Analyst {
 public:
  struct Settings {
    bool enabled = true;               ///< If not, tables are neither solved nor loaded.
    std::filesystem::path data_dir;    ///< Where tables are solved into.
    std::filesystem::path tables_dir;  ///< Installed tables, tried first and never written. May be empty.
    std::filesystem::path program;     ///< What to run as the solving child; this executable if empty.
    /// How long a failure to solve is remembered, so that requests cannot restart a failing solver without end.
    std::chrono::seconds retry_after{60};
  };

  struct PlayedGame {
    std::string id;
    Game game;
    Side side;  ///< The side whose choices count.
  };

  struct BotMove {
    Move move;
    bool offers_draw = false;  ///< Whether it offers a draw once the move is played.
    BotLevel played = BotLevel::easy;
  };

  /// Takes the JSON body of the answer.
  using Reply = std::function<void(Expected<std::string, proto::Error>)>;

  explicit Analyst(Settings settings);
  Analyst(const Analyst&) = delete;
  Analyst& operator=(const Analyst&) = delete;
  /// Kills a solving child and drops the work that is waiting.
  ~Analyst();

  /// Nothing if the variant's table is usable. Otherwise `solving`, having started that if need be, or `no_solver`
  /// when the solver is off or has just failed.
  [[nodiscard]] std::optional<proto::Error> readiness(Variant variant);

  /// These six refuse with the error of `readiness`, with `rate_limited` when the requester has too many of them
  /// waiting, or with `unavailable` when all requesters together have.
  void analyse(Requester requester, const Position& position, Variant variant, const Reply& reply);
  void review(Requester requester, Game game, const Reply& reply);
  /// Answers how well the player chose in each game. Each counts as one waiting request.
  void trend(Requester requester, std::vector<PlayedGame> games, const Reply& reply);
  /// The game must be unfinished.
  void hint(Requester requester, Game game, const Reply& reply);
  /// `moves` is from 1 to kMaxPuzzleMoves. Answers `not_found` if the variant has no such puzzle.
  void puzzle(Requester requester, Variant variant, int moves, std::uint64_t seed, const Reply& reply);
  /// The same, from a game between bots. For `hold`, `moves` is lowered to kMaxHoldMoves.
  void played_puzzle(Requester requester, Variant variant, PuzzleKind kind, int moves, std::uint64_t seed,
                     const Reply& reply);

  /// For other work that would hold up the network thread, and needs no table. It takes its place among the
  /// requester's bots, so that what it holds is never kept waiting for long. The caller must limit its rate.
  void run(Requester requester, std::function<Expected<std::string, proto::Error>()> work, const Reply& reply);

  /// These two go ahead of the requester's analysis. A refusal would stall a game, so there is none, and a room must
  /// wait for one reply before it asks again. The game must be unfinished.
  ///
  /// `played` is the level that answered. `perfect` waits while its table is being solved, and if there is to be no
  /// table, `hard` answers in its place.
  void choose_move(Requester requester, BotLevel level, Game game, std::function<void(BotMove)> reply);
  /// Answers whether the bot that plays `side` accepts a draw.
  void consider_draw(Requester requester, BotLevel level, Game game, Side side,
                     std::function<void(bool accepts, BotLevel played)> reply);

 private:
  class Impl;

  std::unique_ptr<Impl> impl_;
};

}  // namespace kono::solver
