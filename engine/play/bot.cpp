#include "engine/play/bot.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <limits>

#include "common/progress.hpp"
#include "engine/play/analysis.hpp"
#include "engine/play/search.hpp"

namespace kono::engine {
namespace {

/// A level game is played on for this many plies before a draw is accepted.
constexpr int kPliesBeforeDraw = 40;
/// After this many plies without progress a game is jammed, and a lead in the race no longer counts.
constexpr int kJamPlies = 12;
/// A draw is offered each time that this many more plies have brought no progress.
constexpr int kPliesBetweenOffers = 16;
/// A lead in the race of more than this is worth playing on for.
constexpr int kClearLead = 3 * kStepScore;
/// What a move costs for each time in the last kShufflePlies that the bot's pieces stood where it would put them.
constexpr int kShuffleCost = 2 * kStepScore;
constexpr int kShufflePlies = 24;

struct Style {
  int depth;  ///< The plies that it sees, its own move included.
  int noise;  ///< The largest random amount added to a move's score.
};

constexpr Style style_of(BotLevel level) {
  switch (level) {
    case BotLevel::easy: return {.depth = 1, .noise = 4 * kStepScore};
    case BotLevel::medium: return {.depth = 3, .noise = kStepScore};
    default: return {.depth = 6, .noise = kStepScore / 2};
  }
}

int shuffle_cost(const Game& game, Move move) {
  const Side side = game.position().turn();
  const Bitboard next = game.position().after(move).pieces(side);
  Position position = game.position();
  int times = 0;
  for (int ply = game.ply() - 1; ply >= std::max(0, game.ply() - kShufflePlies); --ply) {
    position = position.before(game.moves()[ply]);
    if (position.turn() == side && position.pieces(side) == next) ++times;
  }
  return kShuffleCost * times;
}

Move searched_move(const Game& game, Style style, Random& random) {
  Move best;
  int best_score = -2 * kWinScore;
  for (const Move move : legal_moves(game.position(), game.variant())) {
    int score = -search(game.position().after(move), game.variant(), style.depth - 1);
    // No noise is added to a forced win or loss, or the win could be put off for ever.
    if (std::abs(score) < kWinScore) score += random.below(style.noise) - shuffle_cost(game, move);
    if (score > best_score) {
      best = move;
      best_score = score;
    }
  }
  return best;
}

/// How likely a player is to go wrong in a drawn position, from 0 to 1. A forward move is the likelier choice, and one
/// that soon loses is seldom played.
double chance_of_error(Table& table, const Position& position) {
  constexpr double kForwardWeight = 4;
  constexpr int kVisiblePlies = 6;
  constexpr double kVisibleLossDivisor = 30;

  const int steps = steps_to_goal(position, position.turn());
  double all = 0;
  double losing = 0;
  for (const auto& [move, value] : rank_moves(table, position)) {
    double weight = steps_to_goal(position.after(move), position.turn()) < steps ? kForwardWeight : 1;
    if (value.outcome == Outcome::loss && value.plies <= kVisiblePlies) weight /= kVisibleLossDivisor;
    all += weight;
    if (value.outcome == Outcome::loss) losing += weight;
  }
  return losing / all;
}

/// Always one of the best moves. Among drawing ones it advances and sets traps.
Move perfect_move(Table& table, const Game& game, Random& random) {
  constexpr int kNoise = 3 * kStepScore / 2;
  constexpr int kSureErrorScore = 40 * kStepScore;

  const Position& position = game.position();
  const bool drawn = table.value(position) == Value::draw();
  Move best;
  int best_score = std::numeric_limits<int>::min();
  for (const Move move : best_moves(table, position)) {
    int score = random.below(kNoise);
    if (drawn) {
      const Position next = position.after(move);
      score += static_cast<int>(kSureErrorScore * chance_of_error(table, next));
      score -= (kStepScore * steps_to_goal(next, position.turn())) + shuffle_cost(game, move);
    }
    if (score > best_score) {
      best = move;
      best_score = score;
    }
  }
  return best;
}

}  // namespace

Bot::Bot(BotLevel level, Table* table) : level_{level}, table_{level == BotLevel::perfect ? table : nullptr} {
  assert(level != BotLevel::perfect || table != nullptr);
}

Move Bot::choose_move(const Game& game, Random& random) const {
  return table_ != nullptr ? perfect_move(*table_, game, random) : searched_move(game, style_of(level_), random);
}

bool Bot::accepts_draw(const Game& game, Side side) const {
  const int lead = lead_of(game, side);
  if (plies_without_progress(game) >= kJamPlies) return lead < kWinScore;
  return std::abs(lead) > kClearLead ? lead < 0 : game.ply() >= kPliesBeforeDraw;
}

bool Bot::offers_draw(const Game& game) const {
  const int plies = plies_without_progress(game);
  // The bot plays every second ply, so it meets exactly one of two plies in a row.
  const bool is_due = plies >= kJamPlies && plies % kPliesBetweenOffers < 2;
  return is_due && !game.result() && std::abs(lead_of(game, game.position().turn())) < kWinScore;
}

int Bot::lead_of(const Game& game, Side side) const {
  const Position& position = game.position();
  int lead = 0;
  if (table_ == nullptr) {
    // An even depth gives both sides the same number of steps.
    lead = search(position, game.variant(), (style_of(level_).depth + 1) / 2 * 2);
  } else if (const Outcome outcome = table_->value(position).outcome; outcome != Outcome::draw) {
    lead = outcome == Outcome::win ? kWinScore : -kWinScore;
  }
  return position.turn() == side ? lead : -lead;
}

}  // namespace kono::engine
