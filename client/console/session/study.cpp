#include "client/console/session/study.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "client/console/text/words.hpp"
#include "common/notation.hpp"

namespace kono::console {
namespace {

std::string task_of(const proto::Puzzle& puzzle) {
  const auto side = title_of(puzzle.position.turn());
  return puzzle.kind == "hold" ? fmt::format("{} to move: only one move holds the draw.", side)
                               : fmt::format("{} to move, and win in {}.", side, counted(puzzle.moves, "move"));
}

std::string praise_for(const Exercise& exercise) {
  std::string text = exercise.took_hint ? "Solved, with a hint" : "Solved";
  if (exercise.wrong_tries > 0)
    text += fmt::format(", after {} wrong {}", exercise.wrong_tries, exercise.wrong_tries == 1 ? "try" : "tries");
  return text + (exercise.puzzle->theme.empty() ? "." : ". The theme: " + exercise.puzzle->theme + ".");
}

std::string analysis_path(const Position& position, Variant variant) {
  return fmt::format("/api/analysis?position={}&variant={}", percent_encoded(to_string(position)), name_of(variant));
}

}  // namespace

void Study::review_game(const std::string& game, std::optional<Side> own,
                        const std::function<void(const std::string&)>& refused) {
  const std::string path = "/api/games/" + percent_encoded(game);
  api_.get_as<proto::GameInfo>(path, [this, path, own, refused](const auto& info) {
    if (!info) return refused(info.error().message);
    api_.get_as<proto::Review>(path + "/review", [this, info, own, refused](const auto& values) {
      if (!values) return refused(values.error().message);
      auto whole = make_review(*info, *values);
      if (whole) whole->own = own;
      whole ? show(std::move(*whole)) : refused(unreadable(api_.server(), whole.error().message));
    });
  });
}

void Study::review_record(const Record& record) {
  Review review{record.names, record.game};
  for (std::string* name : {&review.names.black, &review.names.white}) {
    if (name->empty()) *name = "Unknown";
  }
  analyse_rest(std::move(review));
}

void Study::find_lesson(const Room& room, const std::function<void(const std::string&)>& found) {
  const proto::State& state = room.state;
  if (!room.own_side() || state.ply == 0 || state.result->winner == room.side() || !api_.has_solver()) return;
  const proto::GameInfo game{
      .variant = state.variant, .start = room.joined.start, .moves = room.joined.moves, .result = state.result};
  const auto answered = [game, own = room.side(), found](const auto& values) {
    if (!values) return;
    auto review = make_review(game, *values);
    if (review) review->own = own;
    if (review && review->lesson() != nullptr) found(describe_lesson(*review));
  };
  api_.get_as<proto::Review>("/api/games/" + percent_encoded(state.game) + "/review", answered,
                             Api::Need::nice_to_have);
}

Expected<void> Study::try_from(int ply) {
  const Game game(review_->game.variant(), review_->position_at(ply));
  if (game.result()) return fault("The game is over in that position.");
  if (is_stuck(game.position())) return fault("The only move in that position is a pass.");
  const bool was_played = ply < review_->game.ply();
  exercise_ = {game, was_played ? fmt::format("Try another move for {}, in place of {}.", title_of(game.start().turn()),
                                              numbered(review_->game, ply))
                                : fmt::format("Play on for {}.", title_of(game.start().turn()))};
  view_.exercise_changed();
  return {};
}

void Study::fetch_puzzle(std::optional<int> moves) {
  api_.fetch<proto::Puzzle>(
      moves ? fmt::format("/api/puzzle?kind=play&moves={}", *moves) : "/api/puzzle?kind=hold",
      [this](const proto::Puzzle& puzzle) {
        exercise_ = {.game = Game(puzzle.variant, puzzle.position), .task = task_of(puzzle), .puzzle = puzzle};
        view_.exercise_changed();
      });
}

Expected<void> Study::play(Move move) {
  return check_turn().and_then([&] { return check_move(exercise_->game.position(), move); }).map([&] {
    analyse([this, move](const proto::Analysis& analysis) { judge(move, analysis); });
  });
}

Expected<void> Study::take_back() {
  const auto last = exercise_->game.last_step_by(exercise_->side());
  if (!last || exercise_->solved) return fault("You have no move to take back.");
  exercise_->game.rewind(*last);
  exercise_->verdict.clear();
  exercise_->suggested.reset();
  view_.exercise_changed();
  return {};
}

Expected<void> Study::hint() {
  return check_turn().map([&] {
    analyse([this](const proto::Analysis& analysis) {
      exercise_->took_hint = true;
      exercise_->suggested = analysis.moves.front().move;
      exercise_->verdict = describe_hint(analysis.moves);
      view_.exercise_changed();
    });
  });
}

void Study::show(Review review) {
  review_ = review;
  exercise_.reset();
  view_.reviewed(std::move(review));
}

/// The server reviews only its own games, so a record is put to it one position at a time.
void Study::analyse_rest(Review review) {
  const auto ply = static_cast<int>(review.evaluations.size());
  if (ply > review.game.ply()) return show(std::move(review));
  const std::string path = analysis_path(review.position_at(ply), review.game.variant());
  api_.get_as<proto::Analysis>(path, [this, review](const auto& analysis) mutable {
    if (!analysis) {
      show({review.names, review.game});
      return view_.tell("The moves are not judged. " + analysis.error().message);
    }
    add_analysis(review, *analysis);
    analyse_rest(review);
  });
}

void Study::analyse(const std::function<void(const proto::Analysis&)>& analysed) {
  const Position position = exercise_->game.position();
  api_.fetch<proto::Analysis>(
      analysis_path(position, exercise_->game.variant()), [this, position, analysed](const auto& analysis) {
        if (exercise_ && !exercise_->solved && exercise_->game.position() == position && !analysis.moves.empty())
          analysed(analysis);
      });
}

void Study::judge(Move move, const proto::Analysis& analysis) {
  const auto rated = std::ranges::find(analysis.moves, move, &proto::MoveEvaluation::move);
  if (rated == analysis.moves.end()) return;
  Exercise& exercise = *exercise_;
  const Evaluation best = analysis.moves.front().evaluation;
  exercise.suggested.reset();
  exercise.verdict = describe_move(*rated);
  if (exercise.puzzle && rated->evaluation != best) {
    ++exercise.wrong_tries;
    exercise.verdict += rated->evaluation.value == Value::win ? " There is a quicker win: try again." : " Try again.";
    return view_.exercise_changed();
  }
  if (rated->evaluation.value != best.value)
    exercise.verdict += best.value == Value::win ? " There was a win." : " There was a draw.";
  if (!exercise.game.play(move)) return;
  exercise.solved = exercise.puzzle && (exercise.game.result() || best.value != Value::win);
  if (exercise.solved) exercise.verdict = praise_for(exercise);
  reply();
}

/// Plays the other side's best moves, and the player's passes, until the player has a choice.
void Study::reply() {
  Game& game = exercise_->game;
  if (game.result() && !exercise_->solved) exercise_->verdict += " " + headline(*game.result());
  if (exercise_->solved || game.result() || (exercise_->my_turn() && !is_stuck(game.position())))
    return view_.exercise_changed();
  analyse([this](const proto::Analysis& analysis) {
    const Move best = analysis.moves.front().move;
    exercise_->verdict += fmt::format(" {} {}.", title_of(exercise_->game.position().turn()),
                                      best.is_pass() ? "passes" : "answers " + to_string(best));
    if (!exercise_->game.play(best)) return;
    // The other side may be forced to complete the blockade itself.
    exercise_->solved = exercise_->puzzle && exercise_->game.result();
    if (exercise_->solved) exercise_->verdict += " " + praise_for(*exercise_);
    reply();
  });
}

Expected<void> Study::check_turn() const {
  if (exercise_->solved) return fault("It is solved. Type puzzle for another.");
  if (exercise_->game.result()) return fault("The game is over. Type takeback to try something else.");
  if (!exercise_->my_turn()) return fault("It is not your turn.");
  return {};
}

}  // namespace kono::console
