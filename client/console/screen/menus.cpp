#include "client/console/screen/menus.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "client/console/text/words.hpp"
#include "common/notation.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

using namespace std::chrono_literals;
using Clock = std::optional<proto::TimeControl>;

/// The same as the browser offers.
constexpr std::array<Clock, 5> kClocks{{{}, {{1min, 1s}}, {{3min, 2s}}, {{5min, 3s}}, {{10min, 5s}}}};

constexpr std::array kAboutLevels{"Plays with a purpose, but a beginner can beat it.", "Looks a few moves ahead.",
                                  "Punishes most mistakes.", "Knows the value of every position, and never loses."};

std::size_t stepped(std::size_t index, int step, std::size_t count) {
  return (index + (step > 0 ? 1 : count - 1)) % count;
}

template <Named Enum>
Menu::Item choice(std::string label, Enum& value, std::string about, std::size_t count = Names<Enum>::kWords.size()) {
  const auto change = [&value, count](int step) {
    value = static_cast<Enum>(stepped(static_cast<std::size_t>(value), step, count));
  };
  return {std::move(label), capitalised(name_of(value)), std::move(about), {}, change};
}

Menu::Item clock_choice(Clock& clock) {
  const auto change = [&clock](int step) {
    clock = kClocks[stepped(std::ranges::find(kClocks, clock) - kClocks.begin(), step, kClocks.size())];
  };
  return {"Clock",
          clock ? describe(*clock) : "None",
          "Minutes for each player, plus seconds added after each move.",
          {},
          change};
}

}  // namespace

Menu Menus::home_menu() {
  const auto games = client_.unfinished_games();
  const auto due = std::ranges::count_if(games, [](const auto& game) { return game.turn == game.seat.side; });
  std::string summary = games.empty() ? "" : std::to_string(games.size()) + " unfinished";
  if (due > 0) summary += ", your turn in " + std::to_string(due);

  return {
      .title = "Five-Field Kono",
      .intro = "Step diagonally, and fill the home that your opponent leaves.",
      .items =
          {
              {"Play a friend", "", "Make a room, and get a link to send.", [this] { open_new_game({}); }},
              {"Play the computer", "",
               client_.has_solver() ? "Four levels, from easy to perfect." : "Easy, medium or hard.",
               [this] { open_new_game(BotLevel::easy); }},
              {"Join by code", "", "Enter a friend's room code or invite link.", [this] { ask_for_invite(); }},
              {"Lobby", "", "Public rooms to join or watch.", [this] { open_lobby(); }},
              {"Resume a game", summary, "Your seats are kept on this machine.", [this] { open_games(); }},
              {"Name",
               client_.name(),
               "What other players see, from your next game on.",
               [this] { ask_for_name(); },
               {},
               {},
               true},
              {"Server", client_.session().server().url(), "Play on another server.", [this] { ask_for_server({}); }},
              {"Bell",
               client_.bell() ? "On" : "Off",
               "Ring the terminal's bell on your turn.",
               {},
               [this](int) { client_.set_bell(!client_.bell()); }},
              {"Warnings",
               client_.warnings() ? "On" : "Off",
               "Ask before a move that loses by blockade.",
               {},
               [this](int) { client_.set_warnings(!client_.warnings()); }},
              {"Quit", "", "", [this] { loop_.stop(0); }, {}, {}, true},
          },
      .is_home = true};
}

Menu Menus::new_game_menu(proto::Create& game) {
  Menu menu{.title = game.bot ? "Play the computer" : "Play a friend"};
  auto& items = menu.items;
  items.push_back({game.bot ? "Start the game" : "Make the room", "", std::string(rule_of(game.variant)),
                   [this, &game] { client_.create(game); }});
  if (game.bot) {
    // The last level needs the solver.
    items.push_back(choice("Level", *game.bot, kAboutLevels[static_cast<std::size_t>(*game.bot)],
                           kAboutLevels.size() - (client_.has_solver() ? 0 : 1)));
  }
  items.push_back(choice("Your side", game.side, "Black moves first."));
  items.push_back(choice("Rules", game.variant, std::string(rule_of(game.variant))));
  items.push_back(clock_choice(game.clock));
  items.push_back(
      {"Room",
       game.is_public ? "Public" : "Private",
       game.is_public ? "Anyone on this server finds it in the lobby." : "Only people with the link can enter.",
       {},
       [&game](int) { game.is_public = !game.is_public; }});
  items.push_back({"Position", game.position.value_or("The usual start"), "Begin from a position of your own.",
                   [this, &game] { ask_for_position(game); }});
  items[1].gap_before = true;
  return menu;
}

Menu Menus::lobby_menu() {
  Menu menu{.title = "Lobby", .intro = "Asking the server...", .width = 78, .label_width = 38};
  if (!rooms_) return menu;
  menu.intro = rooms_->empty() ? "There are no public rooms yet. New ones appear here by themselves."
                               : counted(static_cast<int>(rooms_->size()), "public room");
  for (const auto& room : *rooms_) {
    const bool open = room.status == proto::Status::waiting;
    const auto enter = [this, code = room.room, open] { client_.go({client_.session().server(), code}, !open); };
    menu.items.push_back({(open ? "Join   " : "Watch  ") + pairing_of(room),
                          terms_of(room),
                          "Room " + room.room + (room.start ? ". It starts from " + to_string(*room.start) : ""),
                          enter,
                          {},
                          room.room});
  }
  return menu;
}

Menu Menus::games_menu() {
  Menu menu{.title = "Resume a game", .label_width = 40};
  for (const auto& game : client_.unfinished_games()) {
    const SavedSeat& seat = game.seat;
    menu.items.push_back({seat.room + "  " + capitalised(game.opponent()),
                          std::string(game.remark()),
                          seat.name + " plays " + std::string(title_of(seat.side)) + " on " + seat.server.url(),
                          [this, seat] { client_.resume(seat); },
                          {},
                          seat.token});
  }
  if (menu.items.empty()) menu.intro = "You have no unfinished games.";
  return menu;
}

void Menus::go_home() {
  pages_.clear();
  open_menu([this] { return home_menu(); });
}

void Menus::close_top_page() {
  if (pages_.back() == lobby_page_) client_.session().follow_lobby(false);
  if (pages_.size() > 1) pages_.pop_back();
}

void Menus::open_menu(std::function<Menu()> build) { pages_.push_back(std::make_shared<MenuPage>(std::move(build))); }

void Menus::open_prompt(PromptPage::Prompt prompt) {
  pages_.push_back(std::make_shared<PromptPage>(std::move(prompt)));
}

void Menus::open_new_game(std::optional<BotLevel> bot) {
  open_menu([this, game = proto::Create{.bot = bot}]() mutable { return new_game_menu(game); });
}

void Menus::open_lobby() {
  rooms_.reset();
  client_.session().follow_lobby(true);
  open_menu([this] { return lobby_menu(); });
  lobby_page_ = pages_.back();
}

void Menus::open_games() {
  if (client_.session().phase() == Session::Phase::online) client_.check_games([] {});
  open_menu([this] { return games_menu(); });
}

void Menus::ask_for_invite() {
  open_prompt(
      {"Join by code", "Type the room's code, or paste an invite link.", "K7QM2X", [this](const std::string& text) {
         return parse_invite(text, client_.session().server()).map([&](const Address& address) {
           client_.go(address);
         });
       }});
}

void Menus::ask_for_name() {
  open_prompt({"Name", "What other players see in new games.", client_.name(), [this](const std::string& text) {
                 return client_.rename(text.empty() ? client_.name() : text).map([&] { pages_.pop_back(); });
               }});
}

void Menus::ask_for_position(proto::Create& game) {
  const auto submit = [this, &game](const std::string& text) -> Expected<void> {
    const auto position = parse_position(text, game.variant);
    if (!position && !trim(text).empty()) return Unexpected<Fault>(position.error());
    game.position = position ? std::optional(to_string(*position)) : std::nullopt;
    pages_.pop_back();
    return {};
  };
  open_prompt({"Position", "Ranks 5 to 1, then the side to move. Leave it empty for the usual start.",
               to_string(Position{}), submit, game.position.value_or("")});
}

void Menus::ask_for_server(const std::string& trouble) {
  const auto submit = [this](const std::string& text) {
    return parse_address(text.empty() ? client_.session().server().url() : text).map([&](const Address& address) {
      go_home();
      client_.go(address);
    });
  };
  open_prompt(
      {trouble.empty() ? "Server" : "No server found",
       (trouble.empty() ? "" : trouble + "\n") + "Type an address or paste an invite. Enter alone tries this one:",
       client_.session().server().url(), submit});
}

}  // namespace kono::console
