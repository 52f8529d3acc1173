// Line mode: prints lines and reads lines, for screen readers, scripts and terminals that can do no more.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "client/console/commands/execute.hpp"
#include "client/console/line/input.hpp"

namespace kono::console {

class LineMode final : private Client::Front {
 public:
  LineMode(Loop& loop, Transport& transport, Profile& profile, const Options& options);

  /// Returns the exit code.
  int run();

 private:
  struct Line {
    std::string text;
    /// Piped in before its writer could have seen the game, so it waits for its moment and is not refused as early.
    bool scripted = false;
  };

  void read_input();
  void work();
  [[nodiscard]] bool take_line();
  [[nodiscard]] bool must_wait(const Command& command, bool scripted) const;
  [[nodiscard]] bool answers_question(const Expected<Command>& command) const;
  void run_command(const Command& command);
  void finish();
  void print_board() const;

  void noted(const Note& note) override;
  void arrived() override;
  void entered() override;
  void board_changed() override;
  void rooms_listed(const std::vector<proto::RoomSummary>& rooms) override;
  void password_needed(const std::string& complaint) override;
  void failed(const std::string& reason) override;
  void settled() override;
  void reviewed(Review review) override;
  void found_no_server(const std::string& advice) override;

  Loop& loop_;
  Client client_;
  Timer patience_;
  const bool at_terminal_;
  LineSplitter splitter_;
  std::deque<Line> lines_;
  std::optional<HiddenTyping> typing_password_;
  Side near_ = Side::black;
  bool reading_ = false;
  bool input_ended_ = false;
  bool last_was_scripted_ = false;
  /// Something has been shown that a writer could answer.
  bool begun_ = false;
  bool just_entered_ = false;
  bool stopped_ = false;
};

}  // namespace kono::console
