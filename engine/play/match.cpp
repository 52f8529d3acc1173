#include "engine/play/match.hpp"

#include <map>
#include <mutex>
#include <stdexcept>
#include <tuple>
#include <vector>

#include "common/progress.hpp"
#include "engine/play/hint.hpp"
#include "engine/play/search.hpp"
#include "engine/play/sitter.hpp"
#include "engine/support/parallel.hpp"

namespace kono::engine {
namespace {

Move any_move(const Game& game, Random& random) {
  const MoveList moves = legal_moves(game.position(), game.variant());
  return moves[random.below(static_cast<int>(moves.size()))];
}

Move beginners_move(const Game& game, Random& random) {
  constexpr int kTieBreaks = 1 << 16;
  const Position& position = game.position();
  const Side side = position.turn();
  const MoveList moves = legal_moves(position, game.variant());
  const MoveList risky = risky_moves(position, game.variant(), moves);

  std::map<std::tuple<bool, bool, int, int>, Move> by_dislike;
  for (const Move move : moves) {
    const Position next = position.after(move);
    const bool wins = has_won(next, side, game.variant());
    by_dislike[{!wins, risky.contains(move), steps_to_goal(next, side), random.below(kTieBreaks)}] = move;
  }
  return by_dislike.begin()->second;
}

Move choose_move(Player player, const Game& game, Table* table, Random& random) {
  if (const BotLevel* level = std::get_if<BotLevel>(&player)) return Bot{*level, table}.choose_move(game, random);
  switch (std::get<Script>(player)) {
    case Script::beginner: return beginners_move(game, random);
    case Script::hints: return hint(*table, game).move;
    case Script::undo: return undoing_move(game, random);
    case Script::park: return parking_move(game, random);
    case Script::random: break;
  }
  return any_move(game, random);
}

bool is_sitter(Player player) { return player == Player{Script::undo} || player == Player{Script::park}; }

}  // namespace

bool needs_table(Player player) { return player == Player{BotLevel::perfect} || player == Player{Script::hints}; }

Game play_game(Game game, const BySide<Player>& players, Table* table, int max_plies, Random& random) {
  const bool has_sitter = is_sitter(players.black) || is_sitter(players.white);
  while (!game.result() && game.ply() < max_plies && !game.is_threefold() && !(has_sitter && has_no_progress(game))) {
    const Move move = choose_move(players[game.position().turn()], game, table, random);
    if (const auto played = game.play(move); !played) throw std::logic_error{played.error().message};
  }
  return game;
}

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
    const Position start = options.starts.empty() ? Position{} : options.starts[number / 2 % options.starts.size()];
    Random random{base + number};
    const Game game =
        play_game(Game{options.variant, start}, players, file ? &tables[worker] : nullptr, options.max_plies, random);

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
