// Learning from the server's solver: reviews of games and records, trying other moves in them, and puzzles.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "client/console/model/review.hpp"
#include "client/console/session/api.hpp"
#include "common/record.hpp"

namespace kono::console {

/// A board on which the player has one side, and the solver judges each move and answers it.
struct Exercise {
  /// The player has the side that moves first.
  Game game;
  std::string task;
  /// What the solver has said of the last move.
  std::string verdict;
  /// In a puzzle, only the best move is played.
  std::optional<proto::Puzzle> puzzle;
  int wrong_tries = 0;
  bool took_hint = false;
  bool solved = false;
  std::optional<Move> suggested;

  [[nodiscard]] Side side() const { return game.start().turn(); }
  [[nodiscard]] bool my_turn() const { return !solved && !game.result() && game.position().turn() == side(); }
};

class Study {
 public:
  Study(Api& api, View& view) : api_(api), view_(view) {}

  /// Fetches a finished game's review, and gives it to the view.
  void review_game(const std::string& game, std::optional<Side> own,
                   const std::function<void(const std::string&)>& refused);
  /// The same for a record. Without a solver, the view gets its moves alone.
  void review_record(const Record& record);
  /// Gives `found` a sentence on what the player could have done better in the finished game of `room`, if anything.
  void find_lesson(const Room& room, const std::function<void(const std::string&)>& found);
  /// The latest, or null.
  [[nodiscard]] const Review* review() const { return review_ ? &*review_ : nullptr; }

  /// Opens an exercise after this many plies of the latest review.
  [[nodiscard]] Expected<void> try_from(int ply);
  /// Opens a puzzle: a win in so many `moves`, or without them, a draw that only one move holds.
  void fetch_puzzle(std::optional<int> moves);
  void close() { exercise_.reset(); }
  /// Null while none is open.
  [[nodiscard]] const Exercise* exercise() const { return exercise_ ? &*exercise_ : nullptr; }

  // These need an open exercise.
  [[nodiscard]] Expected<void> play(Move move);
  [[nodiscard]] Expected<void> take_back();
  [[nodiscard]] Expected<void> hint();

 private:
  void show(Review review);
  void analyse_rest(Review review);
  /// Calls `analysed` unless the exercise has moved on by then.
  void analyse(const std::function<void(const proto::Analysis&)>& analysed);
  void judge(Move move, const proto::Analysis& analysis);
  void reply();
  [[nodiscard]] Expected<void> check_turn() const;

  Api& api_;
  View& view_;
  std::optional<Review> review_;
  std::optional<Exercise> exercise_;
};

}  // namespace kono::console
