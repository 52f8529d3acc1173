#include "client/console/model/review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "client/console/model/narration.hpp"
#include "client/console/text/words.hpp"
#include "common/names.hpp"
#include "common/notation.hpp"

namespace kono::console {
namespace {

constexpr std::size_t kMaxMovesNamed = 3;

/// Players count their own moves, and the solver counts both sides'.
std::string in_moves(Evaluation evaluation) {
  return "in " + counted((evaluation.plies.value_or(0) / 2) + (evaluation.plies.value_or(0) % 2), "move");
}

std::string any_of(const std::vector<Move>& moves) {
  const std::size_t named = std::min(moves.size(), kMaxMovesNamed);
  std::string text;
  for (std::size_t index = 0; index < named; ++index) {
    if (index > 0) text += index + 1 == named ? " or " : ", ";
    text += to_string(moves[index]);
  }
  return text;
}

/// The number that a record gives the ply with this index from 0.
int move_number(const Game& game, int index) {
  return ((index + (game.start().turn() == Side::white ? 1 : 0)) / 2) + 1;
}

}  // namespace

Expected<Review> make_review(const proto::GameInfo& game, proto::Review review) {
  Review whole{.game = Game(game.variant, game.start),
               .evaluations = std::move(review.values),
               .mistakes = std::move(review.mistakes),
               .choices = std::move(review.choices)};
  for (const Side side : kSides) whole.names[side] = game.players[side] ? game.players[side]->name : "";
  for (const Move move : game.moves) {
    if (!whole.game.play(move)) return fault("The game has an illegal move.");
  }
  if (game.result && !whole.game.result()) whole.game.end(*game.result);

  bool fits = whole.evaluations.size() == game.moves.size() + 1 && whole.choices.size() == game.moves.size();
  int previous = 0;
  for (const Mistake& mistake : whole.mistakes) {
    fits = fits && mistake.ply > std::exchange(previous, mistake.ply) && mistake.ply <= whole.game.ply() &&
           !mistake.best.empty();
  }
  if (!fits) return fault("The review does not fit the game.");
  return whole;
}

Position Review::position_at(int ply) const {
  Position position = game.start();
  for (const Move move : game.moves().first(ply)) position = position.after(move);
  return position;
}

Evaluation Review::evaluation_at(int ply, Side side) const {
  Evaluation evaluation = evaluations[ply];
  if (game.mover(ply) != side && evaluation.value != Value::draw) {
    evaluation.value = evaluation.value == Value::win ? Value::loss : Value::win;
  }
  return evaluation;
}

proto::Accuracy Review::accuracy(Side side) const {
  int mattered = 0;
  for (int index = 0; index < std::ssize(choices); ++index) {
    if (game.mover(index) == side && choices[index].safe < choices[index].legal) ++mattered;
  }
  return {mattered, mattered - static_cast<int>(std::ranges::count(mistakes, side, &Mistake::side))};
}

const Mistake* Review::deciding() const {
  if (mistakes.empty() || !game.result()) return nullptr;
  const auto winner = game.result()->winner;
  const Value at_end = evaluation_at(game.ply(), winner.value_or(Side::black)).value;
  return at_end == (winner ? Value::win : Value::draw) ? &mistakes.back() : nullptr;
}

const Mistake* Review::lesson() const {
  if (!own || !game.result() || game.result()->winner == own) return nullptr;
  const Mistake* shortest = nullptr;
  for (const Mistake& each : mistakes) {
    if (each.side != own || each.before.value != Value::win) continue;
    if (shortest == nullptr || each.before.plies < shortest->before.plies) shortest = &each;
  }
  if (shortest != nullptr) return shortest;
  return deciding() != nullptr && deciding()->side == own ? deciding() : nullptr;
}

const Mistake* Review::highlight() const {
  if (lesson() != nullptr) return lesson();
  return deciding() != nullptr || mistakes.empty() ? deciding() : &mistakes.front();
}

void add_analysis(Review& review, const proto::Analysis& analysis) {
  const auto index = static_cast<int>(review.evaluations.size());
  review.evaluations.push_back(analysis.evaluation);
  if (index == review.game.ply()) return;
  const auto is_safe = [&](const proto::MoveEvaluation& rated) {
    return rated.evaluation.value == analysis.moves.front().evaluation.value;
  };
  review.choices.push_back(
      {static_cast<int>(std::ranges::count_if(analysis.moves, is_safe)), static_cast<int>(analysis.moves.size())});
  const auto played = std::ranges::find(analysis.moves, review.game.moves()[index], &proto::MoveEvaluation::move);
  if (played == analysis.moves.end() || is_safe(*played)) return;
  Mistake mistake{index + 1, review.game.mover(index), played->move, analysis.evaluation, played->evaluation};
  for (const proto::MoveEvaluation& rated : analysis.moves) {
    if (rated.evaluation == analysis.moves.front().evaluation) mistake.best.push_back(rated.move);
  }
  review.mistakes.push_back(std::move(mistake));
}

std::string ending_of(const Review& review) {
  return review.game.result() ? headline(*review.game.result()) : "It is unfinished.";
}

std::string numbered(const Game& game, int index) {
  return fmt::format("{}{} {}", move_number(game, index), game.mover(index) == Side::black ? "." : "...",
                     to_string(game.moves()[index]));
}

std::string describe_evaluation(const Review& review, int ply) {
  const Evaluation evaluation = review.evaluation_at(ply, Side::black);
  if (evaluation.value == Value::draw) return "A draw with best play";
  const auto winner = title_of(evaluation.value == Value::win ? Side::black : Side::white);
  return evaluation.plies == 0 ? fmt::format("{} has won", winner)
                               : fmt::format("{} wins {}", winner, in_moves(evaluation));
}

std::string describe_mistake(const Review& review, const Mistake& mistake) {
  const bool had_won = mistake.before.value == Value::win;
  return fmt::format("{} by {} turned {} into a {}. Better was {}.", numbered(review.game, mistake.ply - 1),
                     title_of(review.game.mover(mistake.ply - 1)),
                     had_won ? "a win " + in_moves(mistake.before) : "a draw",
                     mistake.after.value == Value::loss ? "loss" : "draw", any_of(mistake.best));
}

std::string describe_lesson(const Review& review) {
  const Mistake& lesson = *review.lesson();
  return fmt::format("{} at move {}.", lesson.before.value == Value::win ? "You missed a win" : "The game turned",
                     move_number(review.game, lesson.ply - 1));
}

std::string describe_choice(const Review& review, int ply) {
  if (ply >= std::ssize(review.choices)) return "";
  const auto [safe, legal] = review.choices[ply];
  return safe == legal ? "" : fmt::format("{} of {} moves {} safe.", safe, legal, safe == 1 ? "is" : "are");
}

std::string describe(proto::Accuracy accuracy) {
  return accuracy.mattered == 0 ? "" : fmt::format("right {} of {}", accuracy.right, accuracy.mattered);
}

std::string describe(const proto::Trend& trend) {
  double mattered = 0;
  double right = 0;
  for (const proto::TrendGame& game : trend.games) {
    mattered += game.accuracy.mattered;
    right += game.accuracy.right;
  }
  if (mattered == 0) return "";
  return fmt::format("You got {:.0f}% of the choices that mattered right in your last {}.", 100 * right / mattered,
                     trend.games.size() == 1 ? "game" : counted(static_cast<int>(trend.games.size()), "game"));
}

std::string describe_hint(const std::vector<proto::MoveEvaluation>& moves) {
  if (moves.empty()) return "There is no move to suggest.";
  const Evaluation best = moves.front().evaluation;
  const std::string move = to_string(moves.front().move);
  switch (best.value) {
    case Value::win: return fmt::format("Hint: {} wins {}.", move, in_moves(best));
    case Value::loss: return fmt::format("Hint: {} holds out longest, but loses to best play.", move);
    case Value::draw: break;
  }
  std::vector<Move> losing;
  for (const proto::MoveEvaluation& rated : moves) {
    if (rated.evaluation != best) losing.push_back(rated.move);
  }
  if (losing.empty()) return fmt::format("Hint: {} keeps the draw, as every move does here.", move);
  return fmt::format("Hint: {} keeps the draw. Do not play {}{}.", move, any_of(losing),
                     losing.size() > kMaxMovesNamed ? ", among others" : "");
}

std::string describe_hint(const proto::Hint& hint) {
  const std::string move = to_string(hint.move);
  switch (hint.why) {
    case proto::HintReason::wins: return "Hint: " + describe_move({hint.move, {Value::win, hint.plies}});
    case proto::HintReason::delays: return fmt::format("Hint: {} holds out longest, but loses to best play.", move);
    case proto::HintReason::only_move:
      return fmt::format("Hint: {} keeps the draw, and is the only move that holds.", move);
    case proto::HintReason::trap:
      return fmt::format("Hint: {} keeps the draw, and sets a trap: {} of {} replies {}.", move, hint.losing,
                         hint.replies, hint.losing == 1 ? "loses" : "lose");
    case proto::HintReason::holds: break;
  }
  return fmt::format("Hint: {} keeps the draw.", move);
}

std::string describe_move(const proto::MoveEvaluation& rated) {
  const auto& [move, evaluation] = rated;
  if (evaluation.value == Value::draw) return to_string(move) + " draws.";
  return fmt::format("{} {} {}.", to_string(move), evaluation.value == Value::win ? "wins" : "loses",
                     in_moves(evaluation));
}

}  // namespace kono::console
