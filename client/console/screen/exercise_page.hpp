// A puzzle, or other moves tried in a review: the board, the task, and what the solver says of each move.
#pragma once

#include <optional>

#include "client/console/screen/command_line.hpp"
#include "client/console/screen/move_picker.hpp"
#include "client/console/session/client.hpp"

namespace kono::console {

/// Exists only while an exercise is open.
class ExercisePage final : public Page {
 public:
  ExercisePage(Client& client, const RunLine& run) : client_(client), run_(run), line_(run, "") {}

  void draw(Canvas& canvas) override;
  bool handle(const Key& key) override;
  [[nodiscard]] bool takes_text() const override { return true; }
  [[nodiscard]] Box banner_row(const Canvas& canvas) const override;

  void board_changed() { picker_.drop(); }

 private:
  [[nodiscard]] const Exercise& exercise() const { return *client_.study.exercise(); }
  void use_board(const Key& key);

  Client& client_;
  RunLine run_;
  CommandLine line_;
  MovePicker picker_;
  /// As last drawn.
  std::optional<BoardView> board_;
};

}  // namespace kono::console
