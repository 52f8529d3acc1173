// The menus and prompts that lead to a game, and any list of commands as a menu.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "client/console/screen/command_line.hpp"
#include "client/console/screen/dialogs.hpp"
#include "client/console/session/client.hpp"

namespace kono::console {

class Menus {
 public:
  Menus(Client& client, PageStack& pages, RunLine run) : client_(client), pages_(pages), run_(std::move(run)) {}

  /// Closes every page, and opens the first menu.
  void go_home();
  void open_lobby();
  void open_listing(const ListingSource& source);
  void open_prompt(PromptPage::Prompt prompt);
  /// `report` says why no server was found.
  void offer_servers(const std::string& report);
  void close_top_page();

  void set_rooms(std::vector<proto::RoomSummary> rooms) { rooms_ = std::move(rooms); }
  [[nodiscard]] Menu menu_of(const Listing& list);

 private:
  /// The choices for a new game, and the row whose command they are for.
  struct Form {
    Listing::Row row;
    proto::Create game;
    bool shows_more = false;
    // These are for an event.
    std::size_t kind = 0;
    std::size_t length = 0;
    std::string name;
  };

  [[nodiscard]] Menu home_menu();
  [[nodiscard]] Menu settings_menu();
  [[nodiscard]] Menu form_menu(Form& form);
  [[nodiscard]] Menu event_menu(Form& form);
  [[nodiscard]] Menu::Item item_of(const Listing::Row& row);
  void choose(const Listing::Row& row);
  void open_menu(std::function<Menu()> build);
  void ask_for_server();
  void ask_for_name();
  void ask_for_position(proto::Create& game);

  Client& client_;
  PageStack& pages_;
  RunLine run_;
  std::shared_ptr<Page> lobby_page_;
  std::optional<std::vector<proto::RoomSummary>> rooms_;
};

}  // namespace kono::console
