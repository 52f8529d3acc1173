// Line mode: prints lines and reads lines, for screen readers, scripts and terminals that can do no more.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "client/console/commands/execute.hpp"
#include "client/console/line/input.hpp"

namespace kono::console {

class LineMode final : private View {
 public:
  LineMode(Loop& loop, Transport& transport, Profile& profile, const Options& options);

  /// Returns the exit code.
  int run();

 private:
  struct InputLine {
    std::string text;
    /// Piped in ahead of the game, so a move waits for its turn instead of being refused.
    bool scripted = false;
  };

  void read_input();
  void work();
  [[nodiscard]] bool take_line();
  [[nodiscard]] bool must_wait(const Command& command, bool scripted) const;
  [[nodiscard]] bool answers_question(const Expected<Command>& command) const;
  [[nodiscard]] bool script_may_skip_question() const;
  void run_command(const Command& command);
  void finish();
  void print_board() const;
  void watch_pending();

  [[nodiscard]] bool has_begun() const override { return begun_; }
  void noted(const Note& note) override;
  void connected() override;
  void entered() override;
  void board_changed() override;
  void rooms_listed(const std::vector<proto::RoomSummary>& rooms) override;
  void password_needed(const std::string& error) override;
  void failed(const std::string& reason) override;
  void updated() override;
  void listed(const ListingSource& source) override;
  void club_opened() override;
  void exercise_changed() override;
  void ring() override;
  void finished(const std::string& message) override;
  void reviewed(Review review) override;
  void found_no_server(const std::string& report) override;

  Loop& loop_;
  Client client_;
  Timer timeout_;
  Timer slow_notice_;
  /// The pending actions, as last seen.
  std::string pending_;
  const bool at_terminal_;
  LineSplitter splitter_;
  std::deque<InputLine> lines_;
  std::optional<HiddenTyping> typing_password_;
  Side near_ = Side::black;
  bool reading_ = false;
  bool input_ended_ = false;
  bool last_was_scripted_ = false;
  /// What the command line asked for has succeeded, and has been shown.
  bool begun_ = false;
  bool just_entered_ = false;
  bool stopped_ = false;
};

}  // namespace kono::console
