// Full-screen mode: a stack of pages, of which the top one is shown and gets the keys.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/console/commands/execute.hpp"
#include "client/console/screen/exercise_page.hpp"
#include "client/console/screen/game_page.hpp"
#include "client/console/screen/key_filter.hpp"
#include "client/console/screen/menus.hpp"
#include "client/console/terminal/terminal.hpp"

namespace kono::console {

class ScreenMode final : private View {
 public:
  ScreenMode(Loop& loop, Transport& transport, Profile& profile, const Options& options);

  /// Returns the exit code, with the terminal restored.
  int run();

 private:
  void caught(int signal);
  void read_keys();
  void handle(const Key& key);
  [[nodiscard]] bool answer_question(const Key& key);
  [[nodiscard]] std::optional<UnfinishedGame> challenge_on_show() const;
  void run_line(const std::string& line);
  void run_command(const Command& command);
  void back();
  void drop_stale_pages();
  void draw();
  void draw_title_bar(Canvas& canvas);
  void draw_banner(Canvas& canvas);

  [[nodiscard]] bool has_begun() const override { return !pages_.empty(); }
  void noted(const Note& note) override;
  void connected() override;
  void entered() override;
  void board_changed() override;
  void rooms_listed(const std::vector<proto::RoomSummary>& rooms) override { menus_.set_rooms(rooms); }
  void chat_deleted(std::int64_t line) override;
  void chat_renamed(const proto::ChatRenamed& renamed) override;
  void password_needed(const std::string& error) override;
  void failed(const std::string& reason) override;
  void updated() override;
  void listed(const ListingSource& source) override { menus_.open_listing(source); }
  void club_opened() override;
  void exercise_changed() override;
  void ring() override;
  void finished(const std::string& message) override;
  void reviewed(Review review) override;
  void hinted(Move move) override;
  void found_no_server(const std::string& report) override;

  Loop& loop_;
  Client client_;
  Timer clock_timer_;
  std::optional<Terminal> terminal_;
  /// As last drawn, for its clickable areas.
  std::optional<Canvas> canvas_;
  /// Empty until the first server answers.
  PageStack pages_;
  Menus menus_;
  std::shared_ptr<GamePage> game_page_;
  std::shared_ptr<ExercisePage> exercise_page_;
  std::shared_ptr<Page> club_page_;
  std::shared_ptr<Page> password_page_;
  KeyFilter key_filter_;
  /// A refusal, or news while the game is not on show. It stays until the next key.
  std::optional<Note> banner_;
  /// From entering a room until its board is first shown.
  bool entering_ = false;
  std::string fatal_;
  std::string last_words_;
};

}  // namespace kono::console
