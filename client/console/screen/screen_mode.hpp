// Full-screen mode: a stack of pages, of which the top one is shown and gets the keys.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/console/client.hpp"
#include "client/console/screen/dialogs.hpp"
#include "client/console/screen/table_page.hpp"
#include "client/console/screen/terminal.hpp"

namespace kono::console {

class ScreenMode final : private Client::Front {
 public:
  ScreenMode(Loop& loop, Transport& transport, Profile& profile, const Options& options);

  /// Returns the exit code, with the terminal restored.
  int run();

 private:
  void caught(int signal);
  void read_keys();
  void handle(const Key& key);
  void execute(const Command& command);
  void back();
  void go_home();
  void drop_stale_pages();
  void draw();
  void draw_title_bar(Canvas& canvas);

  // In menus.cpp.
  [[nodiscard]] Menu home_menu();
  [[nodiscard]] Menu new_game_menu(proto::Create& game);
  [[nodiscard]] Menu lobby_menu();
  [[nodiscard]] Menu games_menu();
  void open_menu(std::function<Menu()> build);
  void open_prompt(PromptPage::Prompt prompt);
  void open_new_game(std::optional<BotLevel> bot);
  void open_lobby();
  void open_games();
  void ask_for_invite();
  void ask_for_name();
  void ask_for_position(proto::Create& game);
  void ask_for_server(const std::string& trouble);

  void noted(const Note& note) override;
  void arrived() override;
  void entered() override;
  void board_changed() override;
  void rooms_listed(const std::vector<proto::RoomSummary>& rooms) override { rooms_ = rooms; }
  void password_needed(const std::string& complaint) override;
  void failed(const std::string& reason) override;
  void settled() override;
  void reviewed(Review review) override;
  void hinted(Move move) override;
  void found_no_server(const std::string& advice) override;

  Loop& loop_;
  Client client_;
  Timer tick_;
  std::optional<Terminal> terminal_;
  /// As last drawn, for its clickable areas.
  std::optional<Canvas> canvas_;
  /// Empty until the first server answers. Shared, as a page may close itself while it handles a key.
  std::vector<std::shared_ptr<Page>> pages_;
  std::shared_ptr<TablePage> table_page_;
  std::shared_ptr<Page> lobby_page_;
  std::shared_ptr<Page> password_page_;
  std::optional<std::vector<proto::RoomSummary>> rooms_;
  /// Shown outside a game, until the next key.
  std::optional<Note> banner_;
  std::string fatal_;
};

}  // namespace kono::console
