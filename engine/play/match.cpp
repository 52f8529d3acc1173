#include "engine/play/match.hpp"

#include <mutex>
#include <stdexcept>
#include <vector>

#include "engine/support/parallel.hpp"

namespace kono::engine {
namespace {

Move any_move(const Game& game, Random& random) {
  const MoveList moves = legal_moves(game.position(), game.variant());
  return moves[random.below(static_cast<int>(moves.size()))];
}

Game play_game(const BySide<Player>& players, Table* table, const MatchOptions& options, Random random) {
  Game game{options.variant};
  while (!game.result() && game.ply() < options.max_plies && !game.is_threefold()) {
    const Player& player = players[game.position().turn()];
    const Move move = player ? Bot{*player, table}.choose_move(game, random) : any_move(game, random);
    if (const auto played = game.play(move); !played) throw std::logic_error{played.error().message};
  }
  return game;
}

}  // namespace

MatchScore play_match(Player first, Player second, const std::shared_ptr<const TableFile>& file,
                      const MatchOptions& options) {
  std::vector<Table> tables;
  for (int worker = 0; file && worker < options.threads; ++worker) tables.emplace_back(file);
  const std::uint64_t base = Random{options.seed}.next_seed();

  MatchScore score;
  std::mutex scoring;
  parallel_for(options.games, options.threads, [&](int number, int worker) {
    const Side side = kSides[number % 2];
    BySide<Player> players;
    players[side] = first;
    players[opponent(side)] = second;
    const Game game = play_game(players, file ? &tables[worker] : nullptr, options, Random{base + number});

    const std::scoped_lock lock{scoring};
    score.plies += game.ply();
    if (!game.result() || !game.result()->winner) {
      ++score.draws;
    } else {
      ++(game.result()->winner == side ? score.wins : score.losses);
    }
  });
  return score;
}

}  // namespace kono::engine
