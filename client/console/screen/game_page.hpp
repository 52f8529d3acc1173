// The game itself: the board, the panel, a status bar, and a line for moves, commands and chat.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "client/console/commands/execute.hpp"
#include "client/console/screen/board_view.hpp"
#include "client/console/screen/command_line.hpp"
#include "client/console/screen/move_picker.hpp"
#include "client/console/screen/panel.hpp"

namespace kono::console {

/// Exists only while the client is in a room.
class GamePage final : public Page {
 public:
  using Execute = std::function<void(const Command&)>;

  GamePage(Client& client, Execute execute) : client_(client), execute_(std::move(execute)) {}

  void draw(Canvas& canvas) override;
  bool handle(const Key& key) override;
  /// The invite is on show while a seat is free.
  [[nodiscard]] bool wants_mouse() const override { return !room().is_inviting(); }
  [[nodiscard]] bool takes_text() const override { return true; }
  /// The status bar.
  [[nodiscard]] Box banner_row(const Canvas& canvas) const override;

  [[nodiscard]] ChatLog& log() { return log_; }
  void board_changed();
  void suggest(Move move);

 private:
  [[nodiscard]] const Room& room() const { return *client_.room(); }
  [[nodiscard]] int ply() const { return room().state.ply - plies_back_; }
  [[nodiscard]] Side near() const;
  [[nodiscard]] BoardMarks marks() const;
  [[nodiscard]] std::vector<KeyHint> hints();
  [[nodiscard]] std::string placeholder() const;
  [[nodiscard]] std::vector<Note> pending_chat() const;
  void draw_status(Canvas& canvas, Box row) const;

  void run(std::string_view line);
  /// False for a key that does not step through the game, which ends the looking back.
  [[nodiscard]] bool look_back(const Key& key);
  void use_board(const Key& key);

  Client& client_;
  Execute execute_;
  ChatLog log_;
  CommandLine line_{[this](const std::string& line) { run(line); }, "say"};
  /// As last drawn.
  std::optional<BoardView> board_;
  MovePicker picker_;
  std::optional<Move> suggested_;
  /// How many plies before the live position the one on show is.
  int plies_back_ = 0;
  bool flipped_ = false;
};

}  // namespace kono::console
