// The menus and prompts that lead to a game.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/console/screen/dialogs.hpp"
#include "client/console/session/client.hpp"

namespace kono::console {

class Menus {
 public:
  Menus(Loop& loop, Client& client, PageStack& pages) : loop_(loop), client_(client), pages_(pages) {}

  /// Closes every page, and opens the first menu.
  void go_home();
  void open_lobby();
  void open_games();
  void open_prompt(PromptPage::Prompt prompt);
  /// `trouble` says why no server was found, or is empty.
  void ask_for_server(const std::string& trouble);
  void close_top_page();

  void set_rooms(std::vector<proto::RoomSummary> rooms) { rooms_ = std::move(rooms); }

 private:
  [[nodiscard]] Menu home_menu();
  [[nodiscard]] Menu new_game_menu(proto::Create& game);
  [[nodiscard]] Menu lobby_menu();
  [[nodiscard]] Menu games_menu();
  void open_menu(std::function<Menu()> build);
  void open_new_game(std::optional<BotLevel> bot);
  void ask_for_invite();
  void ask_for_name();
  void ask_for_position(proto::Create& game);

  Loop& loop_;
  Client& client_;
  PageStack& pages_;
  std::shared_ptr<Page> lobby_page_;
  std::optional<std::vector<proto::RoomSummary>> rooms_;
};

}  // namespace kono::console
