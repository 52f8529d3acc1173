#include "client/console/screen/menus.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "client/console/commands/navigation.hpp"
#include "client/console/commands/setup.hpp"
#include "client/console/model/club_listings.hpp"
#include "client/console/model/ladder.hpp"
#include "client/console/text/words.hpp"
#include "common/notation.hpp"
#include "common/text.hpp"

namespace kono::console {
namespace {

using Needs = Listing::Needs;

/// The same as the browser offers. The computer and a timed event have none of the slow ones at the end.
constexpr auto kClocks = words("", "1+1", "3+2", "5+3", "10+5", "1d", "3d", "7d");
constexpr std::size_t kSlowClocks = 3;
constexpr auto kLengths = words("15m", "30m", "45m", "1h", "2h");

struct EventKind {
  const char* label;
  const char* clock;
  bool is_timed;
  const char* about;
};

constexpr std::array kEventKinds{
    EventKind{"Tonight", "5+3", false, "Everyone who is here plays everyone, as each is ready."},
    EventKind{"Timed session", "3+2", true, "It ends by itself, and games under way then still count."},
    EventKind{"League", "3d", false, "Slow games that appear by themselves, for friends who are apart."}};

/// More would not fit a window of 24 rows.
constexpr std::size_t kClubsAtHome = 2;
constexpr int kListWidth = 78;

std::size_t stepped(std::size_t index, int step, std::size_t count) {
  return (index + (step > 0 ? 1 : count - 1)) % count;
}

template <Named Enum>
Menu::Item choice(std::string label, Enum& value, std::string about) {
  const auto change = [&value](int step) {
    value = static_cast<Enum>(stepped(static_cast<std::size_t>(value), step, kNames<Enum>.size()));
  };
  return {std::move(label), capitalised(name_of(value)), std::move(about), {}, change};
}

/// Steps through `count` of `kClocks`, from `first` on.
Menu::Item clock_choice(proto::Create& game, std::size_t first, std::size_t count) {
  const auto change = [&game, first, count](int step) {
    const auto is_chosen = [&](std::string_view word) {
      const auto preset = parse_setup(word);
      return preset->terms.clock == game.terms.clock && preset->terms.per_move == game.terms.per_move;
    };
    const std::size_t present = std::ranges::find_if(kClocks, is_chosen) - kClocks.begin();
    const auto next = parse_setup(kClocks[first + stepped(present - first, step, count)]);
    game.terms.clock = next->terms.clock;
    game.terms.per_move = next->terms.per_move;
  };
  if (game.terms.per_move) {
    return {"Clock",
            span_text(*game.terms.per_move) + " a move",
            "A slow game: come and go, and move before each deadline.",
            {},
            change};
  }
  return {"Clock",
          game.terms.clock ? describe(*game.terms.clock) : "None",
          "Minutes for each player, plus seconds added after each move.",
          {},
          change};
}

Menu::Item ladder_choice(proto::Create& game, bool has_solver) {
  const std::size_t present = step_of(*game.bot, game.terms.sharp);
  // The steps of `perfect` are the last, and need the solver.
  const std::size_t count = has_solver ? kLadder.size() : step_of(BotLevel::perfect, false);
  const auto change = [&game, present, count](int step) {
    const LadderStep& next = kLadder[stepped(present, step, count)];
    game.bot = next.level;
    game.terms.sharp = next.sharp;
  };
  return {"Step", step_text(present), std::string(kLadder[present].about), {}, change};
}

Listing puzzles_listing() {
  Listing list{"Puzzles", "Each is a position that play can reach, and the solver answers your moves."};
  for (const int moves : {1, 2, 3, 4, 6})
    list.rows.push_back({"puzzle " + std::to_string(moves), "Win in " + counted(moves, "move")});
  list.rows.push_back({"puzzle hold", "Only one move holds"});
  return list;
}

Menu::Item toggle(std::string label, std::string value, std::string about, const std::function<void()>& flip) {
  return {std::move(label), std::move(value), std::move(about), {}, [flip](int) { flip(); }};
}

Menu::Item start_choice(proto::Create& game) {
  return toggle("Start", game.terms.sharp ? "Sharp" : "Usual",
                "A sharp start is drawn by lot: it is the same for both sides, and sitting still loses.",
                [&game] { game.terms.sharp = !game.terms.sharp; });
}

}  // namespace

Menu Menus::home_menu() {
  const auto games = client_.games.unfinished();
  const auto due = std::ranges::count(games, true, &UnfinishedGame::waits);
  std::string summary = games.empty() ? "" : std::to_string(games.size()) + " unfinished";
  if (due > 0) summary += ", your turn in " + std::to_string(due);

  const char* about_friends = client_.session.server().is_private()
                                  ? "Only your own consoles can reach this server. Settings leads to others."
                                  : "Make a room, and get a link to send.";
  Menu menu =
      menu_of({"Five-Field Kono",
               "Step diagonally, and fill the home that your opponent leaves.",
               {{"create", "Play a friend", "", about_friends, "", Needs::game_terms},
                {"computer", "Play the computer", "",
                 client_.api.has_solver() ? "A ladder of eight steps, from easy to perfect." : "Easy, medium or hard.",
                 "", Needs::game_terms},
                {"join", "Join by code", "", "Enter a friend's code, or paste their link.", "", Needs::code},
                {"lobby", "Lobby", "", "Public rooms to join or watch."},
                {"games", "Your games", summary, "Return to a game, or look back at finished ones."}}});
  if (client_.api.has_solver()) {
    menu.items.push_back({.label = "Puzzles",
                          .about = "Win by force, or find the one move that holds.",
                          .activate = [this] { open_listing(puzzles_listing); },
                          .id = "puzzles"});
  }
  menu.items.push_back(
      item_of({"together", "Two at this keyboard", "", "Take turns with someone beside you.", "", Needs::game_terms}));
  const auto& clubs = client_.clubs.all();
  for (const auto& club : std::span(clubs).first(std::min(clubs.size(), kClubsAtHome)))
    menu.items.push_back(item_of(club_row(club)));
  menu.items.push_back(
      item_of({"clubs", "Clubs", clubs.size() > kClubsAtHome ? std::to_string(clubs.size()) + " in all" : "",
               "One link for a group of friends, with events."}));
  if (games.empty() && clubs.empty())
    menu.items.push_back(
        item_of({"recover", "Been here before?", "", "Get back the games and clubs that you had on another device."}));
  menu.items.push_back({.label = "Name",
                        .value = client_.identity.name(),
                        .about = "What other players see.",
                        .activate = [this] { ask_for_name(); },
                        .id = "name",
                        .gap_before = true});
  menu.items.push_back({.label = "Settings",
                        .about = "The server, the bell, your other devices and notifications.",
                        .activate = [this] { open_menu([this] { return settings_menu(); }); },
                        .id = "settings"});
  menu.items.push_back(item_of({"quit", "Quit"}));
  menu.width = kColumnWidth;
  menu.label_width = Menu{}.label_width;
  menu.is_home = true;
  return menu;
}

Menu Menus::settings_menu() {
  const auto on_off = [](bool on) { return on ? "On" : "Off"; };
  return {
      "Settings",
      "",
      {{"Server", client_.session.server().name(),
        client_.options.guest ? "Over ssh there is no other." : "Play on another server.",
        [this] { ask_for_server(); }},
       toggle("Bell", on_off(client_.settings.bell()), "Ring the terminal's bell on your turn, in any of your games.",
              [this] { client_.settings.set_bell(!client_.settings.bell()); }),
       toggle("Warnings", on_off(client_.settings.warnings()), "Ask before a move that loses by blockade.",
              [this] { client_.settings.set_warnings(!client_.settings.warnings()); }),
       item_of({"devices", "Devices", "", "Be the same player in a browser or on another machine."}),
       item_of({"notify", "Notifications", "", "Hear of your turn while you are away."}),
       item_of({"signout", "Sign out", "", "Leave a shared computer clean."})}};
}

Menu Menus::form_menu(Form& form) {
  proto::Create& game = form.game;
  const bool is_challenge = form.row.command.starts_with("challenge");
  Menu menu{.title = is_challenge ? "Challenge " + form.row.label : form.row.label};
  auto& items = menu.items;
  const char* action = is_challenge                   ? "Send the challenge"
                       : form.row.command == "create" ? "Make the room"
                                                      : "Start the game";
  items.push_back({action, "", std::string(rule_of(game.terms.variant)),
                   [this, line = form.row.command + " " + setup_words(game)] { run_(line); }});
  if (game.bot) items.push_back(ladder_choice(game, client_.api.has_solver()));
  const bool is_together = form.row.command == "together";
  if (!is_together) items.push_back(choice("Your side", game.side, "Black moves first."));
  items.push_back(clock_choice(game, 0, kClocks.size() - (game.bot ? kSlowClocks : 0)));
  if (!game.bot) items.push_back(start_choice(game));
  items[1].gap_before = true;
  if (!form.shows_more) {
    items.push_back({"More", "", "The classic rules, and other rare choices.", [&form] { form.shows_more = true; }});
    return menu;
  }
  items.push_back(choice("Rules", game.terms.variant, std::string(rule_of(game.terms.variant))));
  if (!is_challenge && !is_together) {
    items.push_back(
        toggle("Room", game.is_public ? "Public" : "Private",
               game.is_public ? "Anyone on this server finds it in the lobby." : "Only people with the link can enter.",
               [&game] { game.is_public = !game.is_public; }));
  }
  items.push_back({"Position", game.position.value_or("The usual start"), "Begin from a position of your own.",
                   [this, &game] { ask_for_position(game); }});
  return menu;
}

Menu Menus::event_menu(Form& form) {
  proto::Create& game = form.game;
  const EventKind& kind = kEventKinds[form.kind];
  std::string line = form.row.command + " " + setup_words(game);
  if (kind.is_timed) line.append(" for ").append(kLengths[form.length]);
  if (!form.name.empty()) line += " called " + form.name;
  const auto change_kind = [&form](int step) {
    form.kind = stepped(form.kind, step, kEventKinds.size());
    (void)parse_clock(kEventKinds[form.kind].clock, form.game);
  };
  const auto submit_name = [this, &form](const std::string& text) {
    return (trim(text).empty() ? Expected<std::string>{} : parse_name(text)).map([&](const std::string& name) {
      form.name = name;
      pages_.pop_back();
    });
  };

  Menu menu{.title = form.row.label};
  auto& items = menu.items;
  items.push_back({"Start the event", "", terms_of(game.terms), [this, line] {
                     pages_.pop_back();
                     run_(line);
                   }});
  items.push_back(
      {.label = "Kind", .value = kind.label, .about = kind.about, .change = change_kind, .gap_before = true});
  if (kind.is_timed) {
    items.push_back({"Length", std::string(kLengths[form.length]), "", {}, [&form](int step) {
                       form.length = stepped(form.length, step, kLengths.size());
                     }});
  }
  if (!form.shows_more) {
    items.push_back({"More", "", "Its name, the clock, the start and the rules.", [&form] { form.shows_more = true; }});
    return menu;
  }
  const std::size_t first_slow = kClocks.size() - kSlowClocks;
  items.push_back({"Name", form.name, "", [this, &form, submit_name] {
                     open_prompt({"Name", "What members will know the event by.", "", submit_name, form.name});
                   }});
  items.push_back(game.terms.per_move ? clock_choice(game, first_slow, kSlowClocks)
                                      : clock_choice(game, 0, first_slow));
  items.push_back(start_choice(game));
  items.push_back(choice("Rules", game.terms.variant, std::string(rule_of(game.terms.variant))));
  return menu;
}

Menu Menus::menu_of(const Listing& list) {
  constexpr int kWidestLabel = 42;
  Menu menu{.title = list.title, .intro = list.intro, .width = kListWidth, .heading = list.heading};
  for (const Listing::Row& row : list.rows) {
    menu.items.push_back(item_of(row));
    if (!row.value.empty()) menu.label_width = std::clamp(width_of(row.label) + 1, menu.label_width, kWidestLabel);
  }
  return menu;
}

Menu::Item Menus::item_of(const Listing::Row& row) {
  Menu::Item item{.label = row.label, .value = row.value, .about = row.about, .id = row.command};
  if (!row.command.empty()) item.activate = [this, row] { choose(row); };
  if (!row.alternative.empty())
    item.alternative = {"", row.alternative, [this, line = row.alternative] { run_(line); }};
  return item;
}

void Menus::choose(const Listing::Row& row) {
  if (row.needs == Needs::nothing) return run_(row.command);
  if (row.needs == Needs::event_terms) {
    Form form{.row = row, .game = *parse_setup(kEventKinds.front().clock), .length = 1};
    return open_menu([this, form]() mutable { return event_menu(form); });
  }
  if (row.needs == Needs::game_terms) {
    Form form{row};
    if (row.command == "computer") form.game.bot = BotLevel::easy;
    return open_menu([this, form]() mutable { return form_menu(form); });
  }
  // A code stays on show, to be corrected, until it has led somewhere.
  open_prompt({row.label, row.about, "", [this, row](const std::string& text) -> Expected<void> {
                 if (trim(text).empty()) return fault("Type it, or press Esc to go back.");
                 if (row.needs == Needs::name) pages_.pop_back();
                 run_(row.command + " " + text);
                 return {};
               }});
}

void Menus::go_home() {
  pages_.clear();
  open_menu([this] { return home_menu(); });
}

void Menus::close_top_page() {
  if (pages_.back() == lobby_page_) client_.session.follow_lobby(false);
  if (pages_.size() > 1) pages_.pop_back();
}

void Menus::open_menu(std::function<Menu()> build) { pages_.push_back(std::make_shared<MenuPage>(std::move(build))); }

void Menus::open_prompt(PromptPage::Prompt prompt) {
  pages_.push_back(std::make_shared<PromptPage>(std::move(prompt)));
}

void Menus::open_listing(const ListingSource& source) {
  if (pages_.empty()) go_home();
  auto* top = dynamic_cast<MenuPage*>(pages_.back().get());
  if (top != nullptr && top->current().title == source().title) pages_.pop_back();
  open_menu([this, source] { return menu_of(source()); });
}

void Menus::open_lobby() {
  rooms_.reset();
  client_.session.follow_lobby(true);
  open_listing([this] {
    if (rooms_ && !rooms_->empty()) return lobby_listing(*rooms_);
    return Listing{"Lobby", rooms_ ? "There are no public rooms yet. New ones appear here by themselves."
                                   : "Asking the server..."};
  });
  lobby_page_ = pages_.back();
}

void Menus::ask_for_name() {
  open_prompt(
      {"Name", "What other players see.", client_.identity.name(), [this](const std::string& text) {
         return client_.identity.rename(text.empty() ? client_.identity.name() : text).map([&] { pages_.pop_back(); });
       }});
}

void Menus::ask_for_position(proto::Create& game) {
  const auto submit = [this, &game](const std::string& text) -> Expected<void> {
    const auto position = parse_position(text, game.terms.variant);
    if (!position && !trim(text).empty()) return Unexpected<Fault>(position.error());
    game.position = position ? std::optional(to_string(*position)) : std::nullopt;
    pages_.pop_back();
    return {};
  };
  open_prompt({"Position", "Ranks 5 to 1, then the side to move. Leave it empty for the usual start.",
               to_string(Position{}), submit, game.position.value_or("")});
}

void Menus::offer_servers(const std::string& report) {
  Menu menu{"No server found", report.substr(0, report.find('\n'))};
  menu.items.push_back(
      {"Play on this machine", "", "The computer, puzzles and reviews, on a private server of your own.", [this] {
         go_home();
         start_on(client_, private_server());
       }});
  menu.items.push_back({"Try again", "", "To host games for friends, run kono-server.", [this] {
                          go_home();
                          start(client_);
                        }});
  menu.items.push_back(
      {"Another server", "", "Type its address, or paste a friend's invite.", [this] { ask_for_server(); }});
  open_menu([menu] { return menu; });
}

void Menus::ask_for_server() {
  const auto submit = [this](const std::string& text) {
    return parse_address(text.empty() ? private_server().url() : text).map([&](const Address& address) {
      go_home();
      go(client_, address);
    });
  };
  open_prompt({"Server", "Type an address or paste an invite. Enter alone gives your private server.",
               private_server().url(), submit});
}

}  // namespace kono::console
