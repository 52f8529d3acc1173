#include "engine/play/played_puzzle.hpp"

#include <stdexcept>

#include "engine/play/analysis.hpp"
#include "engine/play/bot.hpp"

namespace kono::engine {
namespace {

constexpr int kMaxGamePlies = 100;
/// After this many games a puzzle of the other theme will do.
constexpr int kGamesForTheme = 50;
constexpr int kMaxGames = 1000;
/// With fewer moves to choose from, a guess would too often be right.
constexpr std::size_t kFewestChoices = 3;

}  // namespace

PlayedPuzzleSearch::PlayedPuzzleSearch(PuzzleKind kind, int moves, std::uint64_t seed)
    : kind_{kind},
      plies_{(2 * moves) - 1},
      random_{seed},
      wanted_{random_.below(2) == 0 ? Theme::blockade : Theme::race} {}

bool PlayedPuzzleSearch::step(Table& table) {
  if (!game_ || game_->result() || game_->ply() >= kMaxGamePlies) {
    if (games_ == kMaxGames || (found_ && games_ >= kGamesForTheme)) return true;
    game_.emplace(table.variant());
    ++games_;
  }
  if (const auto puzzle = puzzle_at(table, game_->position())) {
    found_ = puzzle;
    if (theme_of(table, *puzzle) == wanted_) return true;
  }
  if (const auto played = game_->play(next_move(table)); !played) throw std::logic_error{played.error().message};
  return false;
}

std::optional<Puzzle> PlayedPuzzleSearch::puzzle_at(Table& table, const Position& position) const {
  const bool hold = kind_ == PuzzleKind::hold;
  if (table.value(position) != (hold ? Value::draw() : Value::win(plies_))) return {};
  const std::vector<MoveValue> ranked = rank_moves(table, position);
  if (ranked.size() < kFewestChoices || ranked[0].value == ranked[1].value) return {};
  // A wrong move is refuted by as many moves as a win of the same level takes.
  if (hold && ranked[1].value != Value::win(plies_).for_mover()) return {};
  return Puzzle{position, ranked[0].move};
}

Move PlayedPuzzleSearch::next_move(Table& table) {
  // A win that is too long is played out perfectly, which brings it down to the right length.
  const bool too_long = kind_ == PuzzleKind::play && table.value(game_->position()).plies > plies_;
  const BotLevel usual = random_.below(4) == 0 ? BotLevel::easy : BotLevel::medium;
  return Bot{too_long ? BotLevel::perfect : usual, &table}.choose_move(*game_, random_);
}

}  // namespace kono::engine
